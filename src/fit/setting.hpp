#pragma once

// The words of a label, set in lines and measured.

#include "fit/scene.hpp"

namespace figrender::fit {

/// Where lines of text lie, in a frame in which they run along x.
struct Block {
    std::vector<Rect> lines; ///< Around their ink, from the first to the last.
    Rect extent;             ///< Across the advances, and from the first baseline to the last.
    double em = 0;           ///< The size of most of the text.
    double anchor = 0;       ///< The share of a line that comes before its place, as it is stated.
    bool is_column = false;  ///< Each of its lines is one CJK letter.
    bool has_background = false;

    Rect ink() const;

    /// Once it is transformed. The matrix must keep lines along an axis.
    Block mapped(const Matrix& matrix) const;

    /// Takes in more text of the same label.
    void add(const Block& other);
};

/// One way to set a label.
struct Setting {
    Node node; ///< A `<text>`, or a group of them. Its transform leaves out that of the original.
    Block block;
    std::optional<double> width; ///< What it was wrapped at. Nothing if its own HTML decided.
    double anchor = 0;
};

/// Sets and measures labels where `place` stands. All of it throws InputError, as typesetting does.
class Setter {
public:
    Setter(const Text& place, const FontSet& fonts, const std::string& language);

    /// The text that is there, as it is drawn.
    Block measure_own() const;

    /// Of an HTML label. They are shapes like any other, and keep their size.
    std::vector<Node> bordered_boxes() const;

    /// An HTML label, where its own boxes put it.
    Setting set_as_html(const Node& label) const;

    /// `label` is a `<foreignObject>`, or a `<text>` that has a `<tspan>` with x and y for each
    /// line. Lines that are longer than `width` are broken where Unicode allows.
    Setting set(const Node& label, double width, double anchor) const;

private:
    Block measure(const Node& node) const;
    double width_of(const Node& line, const typeset::Style& style) const;
    std::vector<Node> broken(const Node& line, double width, const typeset::Style& style) const;
    Node wrapped(Node text, double width, double anchor) const;

    const Text& place_;
    const FontSet& fonts_;
    typeset::Style inherited_;
};

/// `node` with only those bytes of its character data that lie between two offsets.
Node slice(Node node, std::size_t from, std::size_t to);

/// What a text's own units are turned by, for its lines to run along x.
Matrix turn_of(const typeset::Style& style);

} // namespace figrender::fit
