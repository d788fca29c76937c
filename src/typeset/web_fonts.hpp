#pragma once

#include "css/stylesheet.hpp"
#include "text/font_set.hpp"

namespace figrender::svg {

/// The fonts that `@font-face` rules embed. One that is only linked is passed over: its family is
/// then absent like any other.
std::vector<EmbeddedFont> embedded_fonts(const std::vector<FontFaceRule>& rules,
                                         Findings& findings);

} // namespace figrender::svg
