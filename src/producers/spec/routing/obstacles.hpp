#pragma once

// What an edge must find its way through, and the lines that it may run along.

#include "producers/spec/painting/scene.hpp"

#include <map>

namespace figrender::spec {

/// What each pixel costs an edge that runs through a thing. In the open, one costs about 8.
enum class ObstacleCost {
    shading = 3,
    group = 4,    ///< One that holds neither end.
    nearness = 6, ///< Of something solid.
    beside_edge = 10,
    line = 30, ///< Another edge, or an outline: cheap to cross, and dear to follow.
    bar = 500,
    solid = 3000,   ///< Text, a brace or a box.
    wall = 1 << 20, ///< Never entered, whatever the way round costs.
};

inline constexpr int wall_cost = static_cast<int>(ObstacleCost::wall);

struct Obstacle {
    Rect rect;
    ObstacleCost cost = ObstacleCost::solid;
};

/// What each pixel along a line costs.
enum class LineCost {
    middle = 8, ///< Of a cell, or of an end.
    ordinary = 9,
    rule = 12,          ///< Between cells, or just inside a border.
    closed = wall_cost, ///< It can only be crossed.
};

struct Obstacles {
    std::vector<Obstacle> all;
    std::array<std::map<int, LineCost>, 2> lines; ///< By their position on each axis.

    /// The cells, marks, text and braces of a panel, but not its heading or its outline.
    void add_contents(const Panel& panel);

    void add_solid(const Rect& rect);
    void add_text(std::span<const TextLine> text);
    void add_outline(const Rect& rect);
    void add_edge(const Connector& edge);

    /// Lets edges run along a line across `axis`.
    void add_line(Axis axis, int position, LineCost cost);
    void add_lines_round(const Rect& rect, int distance);
};

} // namespace figrender::spec
