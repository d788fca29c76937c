#pragma once

#include "base/language.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

class Face;
class FontSet;

struct TextStyle {
    std::string families = "sans-serif"; ///< A CSS list of families.
    double size = 14;
    int weight = 400;
    bool italic = false;
    std::string language;                           ///< BCP 47, or empty.
    HanForms fallback_forms = HanForms::simplified; ///< For a language that is not CJK.
    bool right_to_left = false;                     ///< The paragraph's direction.
    bool ligatures = true;
    bool kerning = true;

    /// Whether monospaced text is set as on a terminal, where Han takes two cells.
    bool monospace_grid = false;

    /// Whether another program laid the text out, so that Arial, Times and Courier must be replaced
    /// by fonts of the same widths.
    bool keeps_metrics = false;

    /// Shaped from top to bottom, with vertical forms. Positions are then as if the line were
    /// turned left.
    bool upright = false;

    bool operator==(const TextStyle&) const = default;
};

/// Positions are in the units of the font size, from the left end of the baseline, y downward.
struct Glyph {
    const Face* face = nullptr;
    std::uint32_t id = 0;
    std::size_t cluster = 0; ///< The byte offset of the first character it stands for.
    double x = 0;
    double y = 0;
    double advance = 0;
};

struct ShapedText {
    std::vector<Glyph> glyphs; ///< From left to right.
    double width = 0;
    std::u32string uncovered; ///< Characters that no font has.
    bool has_right_to_left = false;
};

/// Shapes one line. Layout and drawing both come here, so text fits its box by construction.
ShapedText shape(const FontSet& fonts, std::string_view text, const TextStyle& style);

struct LineMetrics {
    double ascent = 0;
    double descent = 0;

    double height() const { return ascent + descent; }
};

/// The room that layout gives a line. It does not depend on the text or its language.
LineMetrics line_metrics(const FontSet& fonts, const TextStyle& style);

} // namespace figrender
