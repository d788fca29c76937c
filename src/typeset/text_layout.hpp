#pragma once

#include "typeset/style.hpp"

#include <memory>

namespace figrender::typeset {

/// What the characters directly inside one `<text>`, `<tspan>` or `<a>` have in common.
struct Span {
    Style style;
    double baseline_offset = 0; ///< Downward.
    double opacity = 1;
    Attributes link; ///< Of the enclosing `<a>`, if any.
    int line = 0;
    const Node* fitted = nullptr; ///< The enclosing `<tspan>` with a `textLength`, if any.
};

/// Shaped text of one style on one baseline.
struct Run {
    std::shared_ptr<const Span> span;
    std::string text;
    ShapedText shaped;
    Point origin;
    double stretch = 1; ///< Horizontal, from `lengthAdjust="spacingAndGlyphs"`.
    bool starts_chunk = false;
    bool is_upright = false; ///< In vertical text, its glyphs are turned back.

    const Style& style() const { return span->style; }
    double width() const { return shaped.width * stretch; }
};

/// SVG's text layout. Vertical text is laid out as if the picture were turned left.
/// Throws InputError for a character that no font has.
std::vector<Run> lay_out(const Node& text, const Style& style, const Rect& viewport,
                         const FontSet& fonts);

/// The box of the runs' advances and their fonts' ascent and descent, as SVG measures text.
Rect cell_bounds(const std::vector<Run>& runs, const FontSet& fonts);

} // namespace figrender::typeset
