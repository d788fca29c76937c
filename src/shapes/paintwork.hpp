#pragma once

// What a typeset picture paints, in order, and where.

#include "shapes/contours.hpp"

#include <array>

namespace figrender::shapes {

struct Painted {
    enum class Kind {
        shape,
        image,
        glyphs, ///< The outlines of some text.
        text,   ///< A `<text>`, which may be the hidden one under outlines.
    };

    const Node* node = nullptr;
    Kind kind = Kind::shape;
    Matrix to_picture;             ///< Into the units of the root's viewBox.
    std::vector<Contour> contours; ///< In those units. Text has one box for each glyph or line.
    Rect bounds;
    std::string fill; ///< As inherited, with `currentColor` resolved.
    std::string stroke;
    double opacity = 1; ///< Of the fill.
    bool is_even_odd = false;
    std::string_view dashes = "none";
    std::string_view stroke_width;
    std::array<std::string_view, 2> markers; ///< At its start and its end.
    std::string_view filter;                 ///< Of the nearest element that has one.

    bool is_dashed() const { return dashes != "none" && dashes != "0"; }
    bool is_text() const { return kind == Kind::text || kind == Kind::glyphs; }
};

/// Leaves out what is drawn only through a marker or a pattern, and what `<use>` repeats past two
/// million points.
std::vector<Painted> paintwork_of(const Node& root);

/// Gives a picture that has no size that of what it paints.
void size_from_content(Node& root);

/// Whether it is the invisible `<text>` that lies under outlines.
bool is_hidden_text(const Node& node);

/// Whether a circle with one letter in it is the icon of a class: it is small, and the `name` that
/// is drawn next stands beside it.
bool is_icon_of_class(const Rect& circle, const Rect& name);

/// Where a typeset `<text>` lies, in its own units.
struct TextLine {
    // How far most fonts reach from the baseline, in ems.
    static constexpr double ascent = 0.9;
    static constexpr double descent = 0.25;

    Point start; ///< The left end of the baseline.
    double size = 0;
    double length = 0;
};

TextLine line_of(const Node& text);

} // namespace figrender::shapes
