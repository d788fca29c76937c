#pragma once

// A figure spec as `parse` leaves it: checked, with every name resolved to an index.

#include "producers/spec/colour.hpp"
#include "producers/spec/request.hpp"

namespace figrender::spec {

/// A text in one language. White space is collapsed; `\n` forces a new line.
struct Phrase {
    std::string text;
    Position position;
    bool is_stand_in = false; ///< It is another language's, because this one's is missing.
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

struct Style {
    std::string name;
    std::optional<Colour> fill, stroke, ink;
    std::optional<bool> dashed;
    Text legend;
};

/// An index into `Spec::styles`.
using StyleIndex = std::optional<std::size_t>;

/// From `first` to `last`, both included.
struct Range {
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
    bool holds(int value) const { return first <= value && value <= last; }
    bool operator==(const Range&) const = default;
};

/// A rectangle of the grid. Rows count on through all layers.
struct Area {
    Range columns;
    Range rows;
};

struct Cell {
    Text text;
    StyleIndex style;
    bool is_empty = false;
};

struct Box {
    std::string id;
    Area area;
    Text title;
    std::vector<Text> lines;
    std::vector<std::vector<Cell>> cells;
    StyleIndex style;
};

struct Layer {
    std::string id;
    Range rows;
    Text label;
    StyleIndex style;

    /// A layer that nothing names or styles is only rows.
    bool is_band() const { return !id.empty() || label.is_given() || style; }
};

enum class Side { right, bottom, left, top };

struct EdgeEnd {
    bool is_band = false;
    std::size_t index = 0; ///< Into `Spec::layers` or `Spec::boxes`.
    std::optional<Side> side;
    bool has_arrow = false;
};

struct Edge {
    EdgeEnd from;
    EdgeEnd to;
    Text label;
    std::optional<bool> dashed;
    StyleIndex style;

    bool is_loop() const { return from.is_band == to.is_band && from.index == to.index; }
};

struct Spec {
    std::vector<std::string> languages; ///< Those to draw, spelt as in the project.
    Text title;
    Text description;
    std::string font = "sans-serif";
    std::optional<int> width;
    Position width_position;
    std::vector<Style> styles;
    StyleIndex default_style;
    int columns = 0;
    std::vector<Layer> layers;
    std::vector<Box> boxes; ///< In reading order.
    std::optional<Area> legend;
    std::vector<Edge> edges;
};

} // namespace figrender::spec
