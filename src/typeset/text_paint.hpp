#pragma once

#include "typeset/glyph_table.hpp"
#include "typeset/text_layout.hpp"

namespace figrender::typeset {

struct PaintTarget {
    const Attributes& inherited; ///< The paint that the new elements get from their parent.
    const FontSet& fonts;
    bool in_clip_path = false; ///< Where only shapes are allowed, and no groups.
};

/// Glyph outlines and decorations.
std::vector<Node> paint_outlines(const std::vector<Run>& runs, const PaintTarget& target,
                                 GlyphTable& glyphs);

/// Invisible `<text>` to lie under the outlines, so that they can be searched, selected and read.
std::vector<Node> paint_hidden_text(const std::vector<Run>& runs, const PaintTarget& target);

/// Plain `<text>` for the reader's own fonts, held to the measured widths.
std::vector<Node> paint_system_text(const std::vector<Run>& runs, const PaintTarget& target);

} // namespace figrender::typeset
