#pragma once

#include "typeset/style.hpp"

namespace figrender::typeset {

/// Whether a browser hides what leaves the `<foreignObject>`.
bool clips_its_label(const Node& foreign_object);

/// A group of `<text>` and rectangles that looks as a browser lays out the HTML in a
/// `<foreignObject>`, whose own style is `style`. Throws InputError for more than a label holds.
Node label_as_text(const Node& foreign_object, const Style& style, const Rect& viewport,
                   const FontSet& fonts);

/// The rectangles that `label_as_text` paints for the boxes that have a border all round.
std::vector<Node> bordered_boxes_of(const Node& foreign_object, const Style& style,
                                    const Rect& viewport, const FontSet& fonts);

/// As `label_as_text` without those, but nothing is squeezed or cut off, and no word is broken.
Node whole_label_as_text(const Node& foreign_object, const Style& style, const Rect& viewport,
                         const FontSet& fonts);

/// The same without the boxes that only place the label: its contents start at the origin, and wrap
/// at `width`. `anchor` is the share of a line's spare room that comes before it.
Node rewrapped_label(const Node& foreign_object, const Style& style, double width, double anchor,
                     const FontSet& fonts);

} // namespace figrender::typeset
