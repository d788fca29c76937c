#pragma once

// What an edge must find its way through, and the lines that it may run along.

#include "producers/spec/painting/scene.hpp"

#include <map>

namespace figrender::spec {

/// What each pixel costs an edge that runs through a thing. In the open, one costs about 8.
enum class ObstacleCost {
    shading = 3,
    nearness = 6, ///< Of something solid.
    beside_edge = 10,
    line = 30,    ///< Another edge, or an outline: cheap to cross, and dear to follow.
    border = 120, ///< Of a group in a sketch, where it is thin.
    bar = 500,
    solid = 3000, ///< Text, a brace or a box.
    wall,         ///< Never entered, whatever the way round costs.
};

struct Obstacle {
    Rect rect;
    ObstacleCost cost = ObstacleCost::solid;
};

/// What each pixel along a line costs.
enum class LineCost {
    middle = 8, ///< Of a cell, or of an end.
    ordinary = 9,
    rule = 12, ///< Between cells, or just inside a border.
    closed,    ///< It can only be crossed.
};

struct Obstacles {
    std::vector<Obstacle> all;
    std::array<std::map<int, LineCost>, 2> lines; ///< By their position on each axis.

    /// The cells, marks, text and braces of a panel, but not its heading or its outline.
    void add_contents(const Panel& panel);

    void add_solid(const Rect& rect);
    void add_outline(const Rect& rect);
    void add_edge(const Connector& edge);

    /// Lets edges run along a line across `axis`.
    void add_line(Axis axis, int position, LineCost cost);
    void add_lines_round(const Rect& rect, int distance);
};

} // namespace figrender::spec
