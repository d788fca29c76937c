#include "text/runs.hpp"

#include "base/handle.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace figrender {
namespace {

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
    FaceChooser(const FontSet& fonts, const TextStyle& style)
        : fonts_(fonts), style_(style), chain_(fonts.chain(style)), opened_(chain_.families.size()),
          full_width_(han_forms_of(style.language).has_value()) {}

    const Face* choose(const std::u32string& grapheme, bool inside_latin_word) {
        const Face* preferred = nullptr;
        if (wants_emoji(grapheme)) {
            preferred = first(grapheme, [](const Face& face) { return face.has_bitmaps(); });
        } else if (has_two_widths(grapheme.front())) {
            const bool wide = full_width_ && !inside_latin_word;
            preferred =
                first(grapheme, [&](const Face& face) { return face.covers(U'中') == wide; });
        }
        if (!preferred)
            preferred = first(grapheme, [](const Face&) { return true; });
        // HarfBuzz may yet compose or decompose what no face covers as it stands.
        if (!preferred)
            preferred = first(grapheme.substr(0, 1), [](const Face&) { return true; });
        return preferred ? preferred : &face(0);
    }

private:
    const Face& face(std::size_t position) {
        if (!opened_[position])
            opened_[position] = &fonts_.face(chain_.families[position], style_);
        return *opened_[position];
    }

    template <typename Suits>
    const Face* first(const std::u32string& grapheme, Suits suits) {
        for (std::size_t i = 0; i < opened_.size(); ++i)
            if (covers(face(i), grapheme) && suits(face(i)))
                return &face(i);
        return nullptr;
    }

    const FontSet& fonts_;
    const TextStyle& style_;
    const FontChain& chain_;
    std::vector<const Face*> opened_;
    bool full_width_;
};

/// The embedding level of each UTF-16 unit.
std::vector<UBiDiLevel> embedding_levels(std::string_view text, bool right_to_left) {
    const std::u16string units = to_utf16(text);
    const auto length = static_cast<std::int32_t>(units.size());
    const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi.get(), units.data(), length, right_to_left ? 1 : 0, nullptr, &status);
    std::vector<UBiDiLevel> levels(units.size());
    for (std::int32_t i = 0; i < length; ++i)
        levels[static_cast<std::size_t>(i)] = ubidi_getLevelAt(bidi.get(), i);
    return levels;
}

std::vector<TextRun> in_visual_order(const std::vector<TextRun>& runs) {
    std::vector<UBiDiLevel> levels(runs.size());
    std::ranges::transform(runs, levels.begin(),
                           [](const TextRun& run) { return static_cast<UBiDiLevel>(run.level); });
    std::vector<std::int32_t> order(runs.size());
    ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(runs.size()), order.data());
    std::vector<TextRun> visual(runs.size());
    std::ranges::transform(order, visual.begin(),
                           [&](std::int32_t i) { return runs[static_cast<std::size_t>(i)]; });
    return visual;
}

} // namespace

std::vector<TextRun> split_into_runs(const FontSet& fonts, std::string_view text,
                                     const TextStyle& style) {
    FaceChooser chooser(fonts, style);
    const auto levels = embedding_levels(text, style.right_to_left);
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
                            levels[unit]};

        // Spaces, digits and punctuation take the script of the run that they are in.
        TextRun* const run = runs.empty() ? nullptr : &runs.back();
        const bool has_script = run && is_real_script(static_cast<hb_script_t>(run->script));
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

} // namespace figrender
