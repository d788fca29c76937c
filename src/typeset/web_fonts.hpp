#pragma once

#include "css/stylesheet.hpp"
#include "text/font_set.hpp"

namespace figrender::typeset {

/// The fonts that `@font-face` rules embed. One that is only linked is passed over: its family is
/// then absent like any other.
std::vector<EmbeddedFont> embedded_fonts(const std::vector<css::FontFaceRule>& rules,
                                         svg::Findings& findings);

} // namespace figrender::typeset
