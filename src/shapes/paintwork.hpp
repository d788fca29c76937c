#pragma once

// What a typeset picture paints, in order, and where.

#include "shapes/contours.hpp"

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
    bool is_dashed = false;
    std::string_view filter; ///< Of the nearest element that has one.
};

/// Leaves out what is drawn only through `<use>`, a marker or a pattern.
std::vector<Painted> paintwork_of(const Node& root);

bool is_hidden_text(const Node& node);

} // namespace figrender::shapes
