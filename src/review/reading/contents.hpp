#pragma once

// What a picture says: its labels, its elements, and the arrows between those.

#include "raster/picture.hpp"
#include "review/reading/looks.hpp"

#include <array>

namespace figrender::review {

/// Into the labels or the parts of one picture.
using Index = std::size_t;

/// One line of text. All places are in the units of the viewBox.
struct Label {
    std::string text;
    svg::Rect box;
    Look look;
    std::vector<std::pair<long, long>> glyphs; ///< See `glyph_sizes`.
    std::string first_piece;                   ///< Its first `<text>`.
    bool is_icon = false;                      ///< The letter in the circle of a class.
    std::size_t order = 0;                     ///< Among all that is painted.
};

struct Shape {
    svg::Rect box;
    Look look;
    std::vector<shapes::Contour> contours;
};

/// A group that the output names, or else what the geometry suggests.
struct Part {
    enum class Kind {
        element,
        arrow,
        line, ///< A rule, a lifeline or a stray arrowhead. How many there are depends on the
              ///< layout.
    };

    Kind kind = Kind::element;
    bool is_guessed = false;
    std::string name;
    svg::Rect box;
    std::size_t order = 0;
    std::vector<Shape> shapes;      ///< An arrow has one, for all of it.
    std::vector<Index> labels;      ///< Its own. One that is guessed has none.
    std::optional<Index> caption;   ///< The label that it is known by.
    std::optional<Index> container; ///< The smallest element that it lies in.

    // For an arrow, in the direction of its `line`:
    std::vector<svg::Point> line;
    std::array<std::optional<Index>, 2> ends;
    std::array<std::string, 2> ports;
    std::array<Traits, 2> heads;
    bool is_message = false; ///< It runs between lifelines, so its turn matters.
    std::string number;      ///< Where messages are numbered. It is not in the label.
};

struct Contents {
    std::vector<Label> labels;       ///< In document order.
    std::vector<Index> loose_labels; ///< Those of no part.
    std::vector<Part> parts;
    Shape background;
    std::set<std::pair<std::string, std::string>>
        links; ///< Each address, and the name of what has it.

    /// The figure's `<title>` and `<desc>`, which only a screen reader or a tooltip gives.
    std::array<std::string, 2> descriptions;

    /// What a reader would call a part: "Cart", or "Cart → Item: holds".
    std::string name_of(Index part) const;

    /// "Cart → Item"
    std::string course_of(const Part& arrow) const;

    /// One on each line, and each only once. For a guessed part, its caption.
    std::string words_of(const Part& part) const;
};

/// Whether figrender has named its elements.
bool has_names(const svg::Node& root);

Contents contents_of(const raster::Picture& picture, bool uses_names = true);

/// Whether `line` is the next line of the same label.
bool continues_below(const svg::Rect& above, const svg::Rect& line);

/// The tip of a narrow spike in its outline, such as a note points with.
std::optional<svg::Point> tip_of_pointer(const Shape& shape);

} // namespace figrender::review
