#pragma once

// What an edge at a cell must find its way through, and the lines that it may run along.

#include "producers/spec/painting/scene.hpp"

#include <map>

namespace figrender::spec {

/// What each pixel costs an edge that runs through a thing. In the open, one costs about 8.
enum class ObstacleCost {
    nearness = 6,       ///< Of something solid.
    between_marks = 24, ///< On a rule inside a marked range.
    line = 30,          ///< Another edge, or an outline: cheap to cross, and dear to follow.
    mark = 500,
    solid = 3000, ///< Text, a brace or a box.
};

struct Obstacle {
    Rect rect;
    ObstacleCost cost = ObstacleCost::solid;
    std::optional<Rect> mark; ///< An edge that ends in this rectangle may cross for nothing.
};

/// What each pixel along a line costs.
enum class LineCost { favoured = 8, ordinary = 9, rule = 12 };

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

    /// The middles and borders of the cells near `end`.
    void add_lines_of_cells(const Borders& borders, const Rect& end);

    /// Lets an edge into the marks that it ends in.
    void open_marks_at(const Rect& end);
};

/// Whether the segment, which may slant, passes through the inside of `rect`.
bool passes_through(const Segment& segment, const Rect& rect);

} // namespace figrender::spec
