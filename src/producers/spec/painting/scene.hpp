#pragma once

// A figure in one language, with every size, place and colour settled.

#include "producers/spec/reading/markup.hpp"
#include "producers/spec/reading/spec.hpp"

#include <span>
#include <vector>

namespace figrender::plantuml {
struct Formula;
}

namespace figrender::spec {

using plantuml::Formula;

struct Font {
    int size = 12;
    int weight = 400;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Font&) const = default;
};

inline constexpr int bold_weight = 700;
inline constexpr std::string_view code_family = "monospace";

/// The size of a run of a line, and how far its baseline is lowered.
std::pair<int, int> size_and_drop(Font font, std::string_view scripts);

/// TeX's letters are smaller in their em than those of the text round them.
inline constexpr double formula_scale = 1.2;

/// A line. One that has formulas is several of these: each formula, and the text between them.
struct TextLine {
    std::string text;
    Font font;
    Colour ink;
    Align align = Align::left;
    Rect bounds;
    int baseline = 0;
    std::vector<Run> runs;                  ///< Empty if all of it is plain.
    bool is_turned = false;                 ///< It reads upward, and its baseline is an x.
    std::shared_ptr<const Formula> formula; ///< Then `text` is its source.

    void move(Point by);
};

/// Of one or more lines.
Rect bounds_of(std::span<const TextLine> lines);

/// Between a text and the side of its cell.
inline constexpr int least_text_margin = 2;

struct Look {
    Colour fill, stroke, ink;
    bool dashed = false;
};

/// A matrix cell or a legend's swatch. With no height, it is a sample of an edge.
struct Tile {
    Rect rect;
    Look look;
    int radius = 0;
};

/// Cells that an edge would rather not cross.
struct Occupied {
    enum class Kind { shading, bar, text };

    Rect rect;
    Kind kind = Kind::shading;
};

struct Brace {
    Rect rect;
    Side side = Side::top; ///< Where its point is.
};

/// What the route of an edge at a cell keeps in every language.
struct Turns {
    std::vector<Side> headings;
    bool is_slanted = false;         ///< Then it has one heading: the side that it leaves by.
    std::array<bool, 2> by_corner{}; ///< Whether it leaves its cells so, and whether it arrives so.

    bool operator==(const Turns&) const = default;
};

struct Connector {
    std::vector<Point> points;
    Look look;
    bool arrow_at_start = false;
    bool arrow_at_end = false;
    std::vector<TextLine> label;

    // Only for edges at cells:
    std::size_t index = 0; ///< Into `Spec::cell_edges`.
    Turns turns;
    bool label_has_paper = false; ///< To hide the rules or whatever else it lies over.

    Rect bounds() const;
};

/// A box or the legend.
struct Panel {
    Rect rect;
    Look look;
    std::vector<Tile> tiles;
    std::vector<TextLine> text;
    std::size_t heading_lines = 0; ///< How many of `text` are the title and lines.
    bool has_frame = true;
    Shape shape = Shape::box;
    std::string link;

    Borders borders{{{0}, {0}}};
    Rect matrix_bounds;              ///< Of the cells with their headers, braces and edges.
    std::optional<Look> ruling;      ///< Of a grid's paper and rules.
    std::array<bool, 2> has_rules{}; ///< Between its columns, and between its rows.
    std::vector<Occupied> occupied;
    std::vector<Brace> braces;
    std::vector<Connector> edges; ///< From one of its cells to another.
    Diagnostics warnings;

    std::span<const TextLine> heading() const { return std::span(text).first(heading_lines); }
    bool has_cells() const { return borders[x_axis].size() > 1; }
    Rect body() const; ///< Of the cells alone.

    /// The frame, or without one, what is drawn.
    Rect visible_rect() const;
    void move(Point by);
};

/// A group's outline.
struct Enclosure {
    Rect rect;
    Look look;
    std::optional<Rect> tab; ///< The room of its label: above a band, or inside another group.
    std::vector<TextLine> text;
};

inline constexpr int arrow_length = 9;
inline constexpr int arrow_half_width = 4;

struct Scene {
    Size size{};
    int shown_width = 0; ///< Less than the size if the figure has to be scaled to its `width`.
    std::string font_family;
    std::string name;
    std::string description;
    std::vector<TextLine> title;
    std::vector<Enclosure> groups; ///< As in the spec.
    std::vector<Panel> boxes;      ///< As in the spec.
    std::optional<Panel> legend;
    std::vector<Connector> edges;      ///< As in the spec.
    std::vector<Connector> cell_edges; ///< Those between two boxes.
    Diagnostics warnings;
};

} // namespace figrender::spec
