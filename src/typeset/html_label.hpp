#pragma once

#include "typeset/style.hpp"

namespace figrender::typeset {

/// A group of `<text>` and rectangles that looks as a browser lays out the HTML in a
/// `<foreignObject>`, whose own style is `style`. Throws InputError for more than a label holds.
Node label_as_text(const Node& foreign_object, const Style& style, const Rect& viewport,
                   const FontSet& fonts);

} // namespace figrender::typeset
