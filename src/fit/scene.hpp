#pragma once

// What a flattened drawing shows, before its text is set.

#include "shapes/contours.hpp"
#include "typeset/style.hpp"

#include <memory>

namespace figrender::fit {

using shapes::Contour;
using svg::Matrix;
using svg::Node;
using svg::Point;
using svg::Rect;

/// The outline of a clip path, in the picture's units, and those that are further out.
struct Clip {
    std::vector<Contour> contours;
    std::shared_ptr<const Clip> outer;
};

struct Shape {
    Node* node = nullptr; ///< Null unless it is a `<rect>` that is drawn only here.
    Matrix to_picture;
    std::vector<Contour> contours; ///< In the picture's units, as are the next two.
    Rect bounds;
    double stroke_width = 0; ///< 0 if it has no outline.
    std::string stroke;
    std::string fill; ///< Empty if it has none.
    bool is_opaque = false;
    bool is_in_mask = false; ///< Then it is not painted, but cuts a gap in what the mask is for.

    bool is_painted() const { return !is_in_mask && (stroke_width > 0 || !fill.empty()); }
};

/// A `<text>` or a `<foreignObject>`.
struct Text {
    enum class Showing {
        in_place,
        elsewhere, ///< In a marker, a pattern, a mask or a clip path, which have no one place.
        hidden,
    };

    Node* node = nullptr;
    const Node* parent = nullptr;
    typeset::Style inherited;
    Rect viewport;
    Matrix to_picture; ///< From its own units, so with its own transform.
    std::shared_ptr<const Clip> clip;
    std::size_t shapes_before = 0;
    Showing showing = Showing::in_place;
    bool is_for_one_language = false; ///< By `systemLanguage`.

    /// Its links, clips, masks, filters and opacities, to compare with another's.
    std::string effects;

    bool is_html() const { return node->name == "foreignObject"; }
    typeset::Style style() const { return typeset::compute_style(*node, inherited); }
};

/// It points into the tree that it was read from. Both lists are in the order of painting.
struct Scene {
    std::vector<Shape> shapes;
    std::vector<Text> texts;
    std::optional<Rect> edge; ///< Of the picture, if it has a size.
};

/// `style` is what the root inherits.
Scene scene_of(Node& root, const typeset::Style& style);

/// The least rectangle that holds `rect` once it is transformed.
Rect mapped(const Rect& rect, const Matrix& matrix);

} // namespace figrender::fit
