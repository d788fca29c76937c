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

    bool is_clear() const { return !points.empty() && !crosses_something; }
};

struct CellRequest {
    RouteEnd from;
    RouteEnd to;
    std::optional<Turns> planned; ///< Those that it takes in other languages.
    std::size_t edges = 0;        ///< How many the figure has at cells.
};

/// As planned, unless something is in the way; else one straight line; else the cheapest way.
CellRoute find_cell_route(Obstacles obstacles, const CellRequest& request);

} // namespace figrender::spec
