#pragma once

// The way of one edge through a obstacles.

#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {

struct RouteEnd {
    Rect rect;
    std::optional<Side> side;
    bool is_cell = false;
    bool has_arrow = false;
};

struct CellRoute {
    std::vector<Point> points;
    EndSides sides;
    bool crosses_something = false; ///< Text, a brace, a box or a mark that is not its own.
    bool follows_a_line = false;
    std::size_t effort = 0; ///< How many places the search looked at.
};

/// One straight line if nothing is in the way, else the cheapest way along the obstacles's lines.
/// It keeps to `preferred`, the sides that it takes in another language, unless that is blocked.
CellRoute find_cell_route(const Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<EndSides>& preferred);

/// The lines that `find_cell_route` needs in the obstacles, and the cost of crossing either end.
void add_route_ends(Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to);

} // namespace figrender::spec
