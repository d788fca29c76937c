#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// Sets a matrix's dimensions round a panel of its cells and headers, and enlarges it.
void draw_braces(const Matrix& matrix, Ruler& ruler, Panel& panel);

} // namespace figrender::spec
