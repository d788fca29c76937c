#pragma once

#include "svg/tree.hpp"

namespace figrender::svg {

/// Makes a document stand alone, with all its text in the open: styles become attributes, embedded
/// SVG images become elements, and a `<use>` of text becomes a copy, since text takes its font from
/// where it is used. Throws InputError for scripts, foreign content and external references.
void flatten(Node& root);

} // namespace figrender::svg
