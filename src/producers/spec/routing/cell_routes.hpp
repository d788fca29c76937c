#pragma once

// An edge at a cell is routed after everything has its size, since where a cell lies depends on the
// text around it.

#include "producers/spec/routing/router.hpp"

namespace figrender::spec {

struct CellRoute {
    std::vector<Point> points; ///< None if there is no way.
    Turns turns;
    bool crosses_something = false; ///< Text, a brace or a box.
    bool follows_a_line = false;
};

/// With the `planned` turns, which it takes in other languages, unless something is in their way.
/// Else one straight line, or else the cheapest way. The figure has this many `edges` at cells.
CellRoute find_cell_route(Obstacles obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<Turns>& planned, std::size_t edges);

} // namespace figrender::spec
