#pragma once

#include "svg/findings.hpp"
#include "svg/tree.hpp"
#include "text/font_set.hpp"

namespace figrender::typeset {

using svg::Findings;
using svg::Node;

/// Makes a document stand alone, with all its text in the open: styles become attributes, embedded
/// SVG images become elements, and a `<use>` of text becomes a copy, since text takes its font from
/// where it is used. Returns the fonts that it embeds. Throws InputError only if it cannot go on.
std::vector<EmbeddedFont> flatten(Node& root, Findings& findings);

} // namespace figrender::typeset
