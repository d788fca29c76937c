#pragma once

#include "css/stylesheet.hpp"
#include "svg/findings.hpp"

namespace figrender::css {

/// Resolves `<style>` rules, variables and `style` attributes into presentation attributes. Later
/// steps then read attributes alone, and no rule can reach the glyphs, or a page that inlines the
/// picture. An HTML element gets all its declarations in `style`, the weakest first.
std::vector<FontFaceRule> apply_styles(Node& root, Findings& findings);

/// Properties that only affect how text is laid out. Typesetting consumes them.
bool is_text_property(std::string_view name);

/// Inherited properties that say how a shape or glyph is painted.
bool is_paint_property(std::string_view name);

} // namespace figrender::css
