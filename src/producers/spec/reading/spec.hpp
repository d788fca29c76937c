#pragma once

// A figure spec as `parse` leaves it: checked, with every name resolved to an index.

#include "producers/spec/reading/geometry.hpp"
#include "producers/spec/reading/request.hpp"

#include <memory>

namespace figrender::spec {

/// A text in one language. White space is collapsed; `\n` forces a new line.
struct Phrase {
    std::string text;
    Position position;
    bool is_stand_in = false; ///< It is another language's, because this one's is missing.
    bool has_markup = false;
    std::vector<Position> formulas; ///< Of each `<latex>` in it, as far as the file shows them.

    /// From 1.
    Position position_of_formula(std::size_t number) const {
        return number <= formulas.size() ? formulas[number - 1] : position;
    }
};

/// One phrase for each of `Spec::languages`, one for them all, or none if the text was left out.
struct Text {
    std::vector<Phrase> phrases;
    bool is_shared = false;
    bool is_id = false; ///< It is the id of a box that has no title.

    bool is_given() const { return !phrases.empty(); }
    const Phrase& in(std::size_t language) const {
        static const Phrase nothing;
        return is_given() ? phrases[is_shared ? 0 : language] : nothing;
    }
};

struct Colour {
    unsigned rgb = 0;
    bool is_none = false;

    bool operator==(const Colour&) const = default;
};

inline constexpr Colour white{0xFFFFFF};
inline constexpr Colour black{0x000000};
inline constexpr Colour no_colour{0xFFFFFF, true}; ///< Mixes as the paper that shows through.

enum class StyleUse { box, cell, band, group, edge, none };

struct Style {
    std::string name;
    std::optional<Colour> fill, stroke, ink;
    std::optional<bool> dashed;
    Text legend;
    bool is_included = false;
    StyleUse use = StyleUse::none; ///< The first kind of thing that has it.
};

/// An index into `Spec::styles`.
using StyleIndex = std::optional<std::size_t>;

/// From `first` to `last`, both included.
struct Range {
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
    bool holds(int value) const { return first <= value && value <= last; }
    bool overlaps(Range range) const { return first <= range.last && range.first <= last; }
    Range grown(int by) const { return {first - by, last + by}; }
    Range joined(Range range) const {
        return {std::min(first, range.first), std::max(last, range.last)};
    }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Range&) const = default;
};

/// A rectangle of a matrix, or of the figure, whose rows count on through all layers.
struct Area {
    Range columns;
    Range rows;

    static Area of(Point cell) {
        return {{cell[x_axis], cell[x_axis]}, {cell[y_axis], cell[y_axis]}};
    }

    Range operator[](Axis axis) const { return axis == x_axis ? columns : rows; }
    Range& operator[](Axis axis) { return axis == x_axis ? columns : rows; }
    Point first() const { return {columns.first, rows.first}; }
    int count() const { return columns.count() * rows.count(); }
    bool holds(Point cell) const { return overlaps(of(cell)); }
    Area joined(const Area& area) const {
        return {columns.joined(area.columns), rows.joined(area.rows)};
    }
    bool overlaps(const Area& area) const {
        return columns.overlaps(area.columns) && rows.overlaps(area.rows);
    }
    bool encloses(const Area& area) const { return joined(area) == *this; }
    bool operator==(const Area&) const = default;
};

/// Where each column starts and the last one ends, and the same for rows.
using Borders = std::array<std::vector<int>, 2>;

inline Rect rect_between(const Area& area, const Borders& borders) {
    return {{borders[x_axis][area.columns.first], borders[y_axis][area.rows.first]},
            {borders[x_axis][area.columns.last + 1], borders[y_axis][area.rows.last + 1]}};
}

/// Calls `visit` with the column and row of each cell, in reading order.
template <typename Visit>
void for_each_cell(const Area& area, const Visit& visit) {
    for (int row = area.rows.first; row <= area.rows.last; ++row)
        for (int column = area.columns.first; column <= area.columns.last; ++column)
            visit(Point{column, row});
}

struct Cell {
    Text text;
    StyleIndex style;
    bool is_empty = false;
};

struct Mark {
    std::string id;
    std::vector<Area> areas;
    Text text; ///< May hold `{row}` and `{column}`.
    StyleIndex style;
    bool merges = false; ///< Each area is then one bar.
    Position position;
};

/// A brace beside a matrix.
struct Dimension {
    Side side = Side::top;
    Range span;
    Text label;
};

enum class Numbering { none, cells, edges };

/// A box's `cells` or `grid`, and what is on and around it. Arrays are by axis: columns, then rows.
struct Matrix {
    Size count{};
    std::vector<std::vector<Cell>> cells; ///< As written, so a row may be short.
    bool is_grid = false;
    std::optional<Size> cell_size;
    std::array<std::vector<Text>, 2> headers;
    std::array<Numbering, 2> numbering{};
    std::array<bool, 2> has_rules{true, true};
    Text corner;
    std::vector<Mark> marks;
    std::vector<Dimension> dimensions;

    /// Whether the matrices of its row and column are brought into line with it. Bare `cells` are
    /// otherwise each as small as they can be.
    bool lines_up = false;

    std::size_t size() const { return index_of({0, count[y_axis]}); }
    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell[y_axis]) * count[x_axis] + cell[x_axis];
    }
};

enum class Shape { box, pill, diamond, cylinder, circle };

/// Whether edges meet it only at its top, its bottom and its two ends.
constexpr bool is_met_at_points(Shape shape) {
    return shape == Shape::diamond || shape == Shape::circle;
}

enum class Align { left, centre, right };

struct Box {
    std::string id;
    Area area;
    Text title;
    std::vector<Text> lines;
    Matrix matrix;
    StyleIndex style;
    Shape shape = Shape::box;
    std::optional<Align> align;
    Text link; ///< An address, which is neither drawn nor translated.
    bool has_frame = true;
    bool has_entry = false; ///< In `boxes`.
};

/// An outline round some cells: an entry of `groups`, or a layer that is drawn as a band.
struct Group {
    std::string name; ///< Its id, or a number if it has none.
    Area area;
    Text label;
    StyleIndex style;
    bool is_band = false;
};

struct EdgeEnd {
    bool is_group = false;
    std::size_t index = 0; ///< Into `Spec::groups` or `Spec::boxes`.
    std::optional<Side> side;
    bool has_arrow = false;
    std::optional<Area> cells; ///< Of the box's matrix.
};

struct Edge {
    EdgeEnd from;
    EdgeEnd to;
    Text label;
    std::optional<bool> dashed;
    StyleIndex style;
    Position position;

    bool is_loop() const { return from.is_group == to.is_group && from.index == to.index; }
};

struct Spec {
    std::vector<std::string> languages; ///< Those to draw, spelt as in the project.
    std::string first_language;         ///< Of the project.
    Text title;
    Text description;
    std::string font = "sans-serif";
    std::optional<int> width;
    Position width_position;
    std::vector<Style> styles;
    StyleIndex default_style;
    Size count{};              ///< Of columns, and of rows through all layers.
    std::vector<Group> groups; ///< Each before those that it holds.
    std::vector<Box> boxes;    ///< In reading order.
    std::optional<Area> legend;
    std::vector<Edge> edges;
    std::vector<Edge> cell_edges; ///< Those with `cells` at either end.
    bool has_markup = false;
    std::vector<std::shared_ptr<const IncludedFile>> included; ///< What positions point into.

    /// Whether the end is inside that group.
    bool holds(std::size_t group, const EdgeEnd& end) const {
        return end.is_group
                   ? group < end.index && groups[group].area.encloses(groups[end.index].area)
                   : groups[group].area.encloses(boxes[end.index].area);
    }
};

} // namespace figrender::spec
