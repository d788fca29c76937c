#pragma once

// NumPy's indices and slices: `1, :`, `::2, -1`, `0:3`. Each throws InputError at `position`.

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// The cells that `row, column` selects, as rectangles. `count` is of columns and rows.
std::vector<Area> select_cells(std::string_view indices, Size count, Position position);

/// One unbroken run of the columns or the rows.
Range select_span(std::string_view slice, Axis axis, int count, Position position);

} // namespace figrender::spec
