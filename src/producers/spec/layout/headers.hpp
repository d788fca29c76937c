#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// Sets the numbers, headers and corner above and left of a panel of cells, and enlarges it.
void draw_headers(const Matrix& matrix, Ruler& ruler, Panel& panel, Diagnostics& warnings);

} // namespace figrender::spec
