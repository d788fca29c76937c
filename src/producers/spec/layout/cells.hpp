#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// A panel of just the box's cells and marks.
Panel draw_cells(const Spec& spec, const Box& box, const Borders& borders, Ruler& ruler,
                 Diagnostics& warnings);

/// Where some cells are. If they are a merged mark, where its bar is.
Rect rect_of_cells(const Area& cells, const Matrix& matrix, const Borders& borders);

} // namespace figrender::spec
