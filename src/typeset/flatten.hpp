#pragma once

#include "svg/findings.hpp"
#include "svg/tree.hpp"
#include "text/font_set.hpp"

namespace figrender::typeset {

using svg::Findings;
using svg::Node;

/// Whether an element's `systemLanguage` names `language`.
bool is_for_language(const Node& element, const std::string& language);

/// Makes a document stand alone, with all its text in the open: styles become attributes, embedded
/// SVG images become elements, and a `<use>` of text becomes a copy, since text takes its font from
/// where it is used. Returns the fonts that it embeds. Throws InputError only if it cannot go on.
///
/// What is drawn only for `language` keeps its `systemLanguage`. Where there is nothing for it, the
/// picture is as in `fallback_language`.
std::vector<EmbeddedFont> flatten(Node& root, Findings& findings, const std::string& language,
                                  const std::string& fallback_language = {});

} // namespace figrender::typeset
