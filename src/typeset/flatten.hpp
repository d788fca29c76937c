#pragma once

#include "css/stylesheet.hpp"

namespace figrender::typeset {

using svg::Findings;
using svg::Node;

/// Makes a document stand alone, with all its text in the open: styles become attributes, embedded
/// SVG images become elements, and a `<use>` of text becomes a copy, since text takes its font from
/// where it is used. Returns its `@font-face` rules. Throws InputError only if it cannot go on.
std::vector<css::FontFaceRule> flatten(Node& root, Findings& findings);

} // namespace figrender::typeset
