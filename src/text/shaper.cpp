#include "text/shaper.hpp"

#include "base/handle.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <functional>

namespace figrender {
namespace {

/// A stretch of text with one face, script and direction: what HarfBuzz shapes in one go.
struct TextRun {
    std::size_t begin = 0; ///< Byte offsets.
    std::size_t end = 0;
    const Face* face = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    UBiDiLevel level = 0; ///< Bidirectional embedding level; odd is right to left.
};

constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t emoji_selector = 0xFE0F;
constexpr char32_t keycap = 0x20E3;

bool has_property(char32_t character, UProperty property) {
    return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

hb_script_t harfbuzz_script_of(char32_t character) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), character);
}

bool is_real_script(hb_script_t script) {
    return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
           script != HB_SCRIPT_UNKNOWN;
}

bool wants_emoji(const std::u32string& grapheme) {
    if (!has_property(grapheme.front(), UCHAR_EMOJI) ||
        grapheme.find(text_selector) != std::u32string::npos)
        return false;
    return std::ranges::any_of(grapheme, [](char32_t character) {
        return character == emoji_selector || character == keycap ||
               has_property(character, UCHAR_EMOJI_PRESENTATION);
    });
}

/// Punctuation that Chinese and Western typography share, at different widths.
bool has_two_widths(char32_t character) {
    return std::u32string_view(U"‘’“”…—·").find(character) != std::u32string_view::npos;
}

bool covers(const Face& face, const std::u32string& grapheme) {
    return std::ranges::all_of(grapheme, [&](char32_t character) {
        return face.covers(character) ||
               has_property(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
    });
}

class FaceChooser {
public:
    /// A drawing has room only for the widths that its own fonts gave, unless the text is CJK.
    FaceChooser(const FontSet& fonts, const TextStyle& style, std::string_view text)
        : fonts_(fonts), style_(style), chain_(fonts.chain(style)), opened_(chain_.families.size()),
          full_width_(han_forms_of(style.language) && (!style.keeps_metrics || has_cjk(text))) {}

    const Face* choose(const std::u32string& grapheme, bool inside_latin_word) {
        const Face* preferred = nullptr;
        if (wants_emoji(grapheme)) {
            preferred = first(grapheme, &Face::has_bitmaps);
        } else if (has_two_widths(grapheme.front())) {
            const bool wide = full_width_ && !inside_latin_word;
            preferred =
                first(grapheme, [&](const Face& face) { return face.covers(U'中') == wide; });
        }
        if (!preferred)
            preferred = first(grapheme);
        // HarfBuzz may yet compose or decompose what no face covers as it stands.
        if (!preferred)
            preferred = first(grapheme.substr(0, 1));
        return preferred ? preferred : &face(0);
    }

private:
    const Face& face(std::size_t position) {
        if (!opened_[position])
            opened_[position] = &fonts_.face(chain_.families[position], style_);
        return *opened_[position];
    }

    const Face* first(const std::u32string& grapheme,
                      const std::function<bool(const Face&)>& suits = {}) {
        for (std::size_t i = 0; i < opened_.size(); ++i)
            if (covers(face(i), grapheme) && (!suits || suits(face(i))))
                return &face(i);
        return nullptr;
    }

    const FontSet& fonts_;
    const TextStyle& style_;
    const FontChain& chain_;
    std::vector<const Face*> opened_;
    bool full_width_;
};

std::vector<TextRun> in_visual_order(const std::vector<TextRun>& runs) {
    std::vector<UBiDiLevel> levels(runs.size());
    std::ranges::transform(runs, levels.begin(), &TextRun::level);
    std::vector<std::int32_t> order(runs.size());
    ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(runs.size()), order.data());
    std::vector<TextRun> visual(runs.size());
    std::ranges::transform(order, visual.begin(),
                           [&](std::int32_t i) { return runs[static_cast<std::size_t>(i)]; });
    return visual;
}

/// The runs of one line, from left to right.
std::vector<TextRun> split_into_runs(const FontSet& fonts, std::string_view text,
                                     const TextStyle& style) {
    FaceChooser chooser(fonts, style, text);
    const std::u16string units = to_utf16(text);
    const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi.get(), units.data(), static_cast<std::int32_t>(units.size()),
                  style.right_to_left ? 1 : 0, nullptr, &status);

    std::vector<TextRun> runs;
    std::size_t begin = 0;
    std::size_t unit = 0;
    hb_script_t previous_script = HB_SCRIPT_COMMON;
    for (const std::size_t end : grapheme_ends(text)) {
        const std::string_view bytes = text.substr(begin, end - begin);
        const std::u32string grapheme = to_code_points(bytes);
        const hb_script_t script = harfbuzz_script_of(grapheme.front());
        std::size_t next = end;
        const bool inside_latin_word =
            previous_script == HB_SCRIPT_LATIN && end < text.size() &&
            harfbuzz_script_of(next_code_point(text, next)) == HB_SCRIPT_LATIN;
        const TextRun piece{begin, end, chooser.choose(grapheme, inside_latin_word), script,
                            ubidi_getLevelAt(bidi.get(), static_cast<std::int32_t>(unit))};

        // Spaces, digits and punctuation take the script of the run that they are in.
        TextRun* const run = runs.empty() ? nullptr : &runs.back();
        const bool has_script = run && is_real_script(run->script);
        if (run && run->face == piece.face && run->level == piece.level &&
            (!has_script || !is_real_script(script) || run->script == piece.script)) {
            run->end = end;
            run->script = has_script ? run->script : piece.script;
        } else {
            runs.push_back(piece);
        }
        begin = end;
        unit += to_utf16(bytes).size();
        previous_script = script;
    }
    return in_visual_order(runs);
}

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
    hb_buffer_set_script(buffer.get(), run.script);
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
