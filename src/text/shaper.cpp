#include "text/shaper.hpp"

#include "base/handle.hpp"
#include "base/unicode.hpp"
#include "text/font_set.hpp"
#include "text/runs.hpp"

#include <hb.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

namespace figrender {
namespace {

/// A CJK face holds every region's glyphs and swaps them by language, so it must be given the
/// language of the forms wanted, however the project spells it.
hb_language_t harfbuzz_language(const TextStyle& style) {
    constexpr std::array tags{"zh-cn", "zh-tw", "zh-hk", "ja", "ko"};
    if (const auto forms = han_forms_of(style.language))
        return hb_language_from_string(tags.at(static_cast<std::size_t>(*forms)), -1);
    return hb_language_from_string(style.language.empty() ? "und" : style.language.c_str(), -1);
}

std::vector<hb_feature_t> features_of(const TextStyle& style) {
    std::vector<hb_feature_t> features;
    const auto turn_off = [&](const char* tag) {
        features.push_back(
            {hb_tag_from_string(tag, -1), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    };
    if (!style.kerning)
        turn_off("kern");
    if (!style.ligatures) {
        turn_off("liga");
        turn_off("clig");
    }
    return features;
}

void shape_run(std::string_view text, const TextRun& run, const TextStyle& style,
               ShapedText& shaped) {
    const Handle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()),
                       static_cast<unsigned>(run.begin), static_cast<int>(run.end - run.begin));
    hb_buffer_set_direction(buffer.get(), style.upright        ? HB_DIRECTION_TTB
                                          : run.level % 2 == 0 ? HB_DIRECTION_LTR
                                                               : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer.get(), static_cast<hb_script_t>(run.script));
    hb_buffer_set_language(buffer.get(), harfbuzz_language(style));
    hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    const auto features = features_of(style);
    // Naming the shaper keeps HB_SHAPER_LIST from choosing another.
    constexpr std::array<const char*, 2> shapers{"ot", nullptr};
    hb_shape_full(run.face->font(), buffer.get(), features.data(),
                  static_cast<unsigned>(features.size()), shapers.data());

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const double scale = style.size / run.face->units_per_em();
    for (unsigned i = 0; i < count; ++i) {
        if (glyphs[i].codepoint == 0) {
            const std::u32string rest = to_code_points(text.substr(glyphs[i].cluster, 32));
            const auto missing =
                std::ranges::find_if(rest, [&](char32_t c) { return !run.face->covers(c); });
            shaped.uncovered += missing == rest.end() ? rest.front() : *missing;
        }
        const hb_glyph_position_t& at = positions[i];
        shaped.glyphs.push_back(
            {run.face, glyphs[i].codepoint, glyphs[i].cluster,
             shaped.width + (style.upright ? -at.y_offset : at.x_offset) * scale,
             -(style.upright ? at.x_offset : at.y_offset) * scale,
             (style.upright ? -at.y_advance : at.x_advance) * scale});
        shaped.width += shaped.glyphs.back().advance;
    }
    shaped.has_right_to_left |= run.level % 2 != 0;
}

/// Centres each glyph in one cell or two, by its East Asian width.
void set_on_grid(std::string_view text, double cell, ShapedText& shaped) {
    double added = 0;
    for (Glyph& glyph : shaped.glyphs) {
        std::size_t at = glyph.cluster;
        const auto width = u_getIntPropertyValue(static_cast<UChar32>(next_code_point(text, at)),
                                                 UCHAR_EAST_ASIAN_WIDTH);
        const bool is_wide =
            width == U_EA_WIDE || width == U_EA_FULLWIDTH || glyph.advance > 1.5 * cell;
        const double spare = glyph.advance == 0 ? 0 : (is_wide ? 2 : 1) * cell - glyph.advance;
        glyph.x += added + spare / 2;
        glyph.advance += spare;
        added += spare;
    }
    shaped.width += added;
}

} // namespace

ShapedText shape(const FontSet& fonts, std::string_view text, const TextStyle& style) {
    // No font draws these; browsers show them as a space.
    std::string line(text);
    std::ranges::replace_if(
        line, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
    ShapedText shaped;
    for (const TextRun& run : split_into_runs(fonts, line, style))
        shape_run(line, run, style, shaped);
    if (style.monospace_grid && !shaped.has_right_to_left &&
        fonts.chain(style).generic == Generic::mono) {
        const Face& first = fonts.first_face(style);
        if (const double cell = first.advance(first.glyph_of('i'));
            cell == first.advance(first.glyph_of('W')))
            set_on_grid(line, cell * style.size, shaped);
    }
    return shaped;
}

LineMetrics line_metrics(const FontSet& fonts, const TextStyle& style) {
    // Noto Sans CJK's, for every default face: any line may fall back to it.
    LineMetrics em{1.160, 0.288};
    const Face& first = fonts.first_face(style);
    if (first.origin() == Face::Origin::project)
        em = {std::max(em.ascent, first.metrics().ascent),
              std::max(em.descent, first.metrics().descent)};
    return {em.ascent * style.size, em.descent * style.size};
}

} // namespace figrender
