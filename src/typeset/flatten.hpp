#pragma once

#include "css/stylesheet.hpp"

namespace figrender::svg {

/// Makes a document stand alone, with all its text in the open: styles become attributes, embedded
/// SVG images become elements, and a `<use>` of text becomes a copy, since text takes its font from
/// where it is used. Returns its `@font-face` rules. Throws InputError only if it cannot go on.
std::vector<FontFaceRule> flatten(Node& root, Findings& findings);

} // namespace figrender::svg
