#pragma once

// The router of edges at cells. It works in pixels, after everything has its size, since where a
// cell lies depends on the text around it.

#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {

struct RouteEnd {
    Rect rect;
    std::optional<Side> side;
    bool has_arrow = false;
    const Panel* matrix = nullptr; ///< If the end is some of its cells.
};

struct CellRoute {
    std::vector<Point> points;
    EndSides sides;
    bool crosses_something = false; ///< Text, a brace, a box or a mark that is not its own.
    bool follows_a_line = false;
    std::size_t effort = 0; ///< How many states the search looked at.
};

/// One straight line if nothing is in the way, else the cheapest way along `Obstacles::lines`. It
/// keeps to the `preferred` sides, which it takes in another language, unless those are blocked.
CellRoute find_cell_route(Obstacles obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<EndSides>& preferred);

} // namespace figrender::spec
