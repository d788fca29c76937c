#pragma once

// A figure in one language, with every size, place and colour settled.

#include "producers/spec/reading/markup.hpp"
#include "producers/spec/reading/spec.hpp"

#include <span>
#include <vector>

namespace figrender::spec {

struct Font {
    int size = 12;
    int weight = 400;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Font&) const = default;
};

inline constexpr int bold_weight = 700;
inline constexpr std::string_view code_family = "monospace";

/// The size of a run of a line, and how far its baseline is lowered. A script has 3/4 of the size,
/// and is lowered by 1/4 of it or raised by 2/5, each rounded.
inline std::pair<int, int> size_and_drop(Font font, Script script) {
    if (script == Script::normal)
        return {font.size, 0};
    return {(font.size * 3 + 2) / 4,
            script == Script::lower ? (font.size + 2) / 4 : -(font.size * 2 + 2) / 5};
}

enum class Align { left, centre, right };

struct TextLine {
    std::string text;
    Font font;
    Colour ink;
    Align align = Align::left;
    Rect bounds;
    int baseline = 0;
    std::vector<Run> runs;  ///< Empty if all of it is plain.
    bool is_turned = false; ///< It reads upward, and its baseline is an x.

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

/// A cell or a bar that edges keep out of.
struct Occupied {
    Rect rect;
    Rect mark; ///< The whole marked range that it is part of.
    bool has_text = false;
};

struct Brace {
    Rect rect;
    Side side = Side::top; ///< Where its point is.
};

/// The sides by which an edge at a cell meets its two ends.
struct EndSides {
    Side leaves = Side::right;
    Side arrives = Side::left;
    bool is_slanted = false;

    bool operator==(const EndSides&) const = default;
};

struct Connector {
    std::vector<Point> points;
    Look look;
    bool arrow_at_start = false;
    bool arrow_at_end = false;
    std::vector<TextLine> label;

    // Only for edges at cells:
    std::size_t index = 0; ///< Into `Spec::cell_edges`.
    EndSides sides;
    bool label_has_paper = false; ///< To hide the rules or whatever else it lies over.

    Rect bounds() const;
};

/// Where each column starts and the last one ends, and the same for rows.
using Borders = std::array<std::vector<int>, 2>;

/// A box or the legend.
struct Panel {
    Rect rect;
    Look look;
    std::vector<Tile> tiles;
    std::vector<TextLine> text;
    std::size_t heading_lines = 0; ///< How many of `text` are the title and lines.
    bool has_frame = true;

    Borders borders{{{0}, {0}}};
    Rect matrix_bounds;              ///< Of the cells with their headers, braces and edges.
    std::optional<Look> ruling;      ///< Of a grid's paper and rules.
    std::array<bool, 2> has_rules{}; ///< Between its columns, and between its rows.
    std::vector<Occupied> occupied;
    std::vector<Brace> braces;
    std::vector<Connector> edges; ///< From one of its cells to another.
    Diagnostics warnings;

    bool has_cells() const { return borders[x_axis].size() > 1; }
    Rect body() const; ///< Of the cells alone.

    /// The frame, or without one, what is drawn.
    Rect visible_rect() const;
    void move(Point by);
};

struct Band {
    std::size_t layer = 0;
    Rect rect;
    Look look;
    std::optional<Rect> tab;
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
    std::vector<Band> bands;
    std::vector<Panel> boxes; ///< As in the spec.
    std::optional<Panel> legend;
    std::vector<Connector> edges;      ///< As in the spec.
    std::vector<Connector> cell_edges; ///< Those between two boxes.
    Diagnostics warnings;
};

} // namespace figrender::spec
