#pragma once

// The way of one edge through a terrain.

#include "producers/spec/routing/terrain.hpp"

namespace figrender::spec {

struct Terminal {
    Rect rect;
    std::optional<Side> side;
    bool is_cell = false;
    bool has_arrow = false;
};

struct Trail {
    std::vector<Point> points;
    Course course;
    bool crosses_something = false; ///< Text, a brace, a box or a mark that is not its own.
    bool follows_a_line = false;
    std::size_t effort = 0; ///< How many places the search looked at.
};

/// One straight line if nothing is in the way, else the cheapest way along the terrain's lines.
/// It keeps to `guide`, the course that it takes in another language, unless that is blocked.
Trail find_trail(const Terrain& terrain, const Terminal& from, const Terminal& to,
                 const std::optional<Course>& guide);

/// The lines that `find_trail` needs in the terrain, and the cost of crossing either end.
void add_terminals(Terrain& terrain, const Terminal& from, const Terminal& to);

} // namespace figrender::spec
