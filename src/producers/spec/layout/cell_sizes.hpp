#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// The borders of every box's cells, from 0. Boxes that line up get the same ones.
std::vector<Borders> size_cells(const Spec& spec, Ruler& ruler);

/// The boxes that line up cell for cell: those of one column for x, and of one row for y.
std::vector<std::vector<std::size_t>> lined_up_boxes(const Spec& spec, Axis axis);

} // namespace figrender::spec
