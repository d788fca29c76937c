#pragma once

// The dark version of a typeset picture. One that is dark already is left as it is.

#include "dark/palette.hpp"
#include "svg/tree.hpp"

namespace figrender::dark {

/// A producer sets this on a part whose colours are its content, such as an emoji.
inline constexpr const char* picture_attribute = "figrender-picture";

/// And this on a shape that is to be read as text, such as a stroke of a formula.
inline constexpr const char* ink_attribute = "figrender-ink";

void recolour(svg::Node& root, const Overrides& overrides);

/// Adds a style sheet that turns the picture dark on a dark page, and changes nothing else.
void follow_page(svg::Node& root, const Overrides& overrides);

/// Removes those two attributes, which are no part of an output.
void forget_notes(svg::Node& root);

} // namespace figrender::dark
