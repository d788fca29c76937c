#pragma once

// The dark version of a typeset picture. One that is dark already is left as it is.

#include "dark/palette.hpp"
#include "svg/tree.hpp"

namespace figrender::svg {

/// A producer sets this on a part whose colours are its content, such as an emoji.
inline constexpr const char* picture_attribute = "figrender-picture";

void turn_dark(Node& root, const DarkColours& overrides);

/// Adds a style sheet that turns the picture dark on a dark page, and changes nothing else.
void follow_page(Node& root, const DarkColours& overrides);

/// Removes `picture_attribute`, which is no part of an output.
void forget_pictures(Node& root);

} // namespace figrender::svg
