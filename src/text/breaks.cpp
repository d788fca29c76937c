#include "text/breaks.hpp"

#include "base/diagnostic.hpp"
#include "base/handle.hpp"
#include "base/unicode.hpp"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utext.h>

#include <algorithm>
#include <map>

namespace figrender {
namespace {

UScriptCode script_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    return uscript_getScript(static_cast<UChar32>(character), &status);
}

std::vector<std::size_t> boundaries(UBreakIteratorType type, const std::string& locale,
                                    std::string_view text) {
    // Opening an iterator loads its rules, which costs far more than running it.
    thread_local std::map<std::pair<UBreakIteratorType, std::string>,
                          Handle<UBreakIterator, ubrk_close>>
        iterators;
    UErrorCode status = U_ZERO_ERROR;
    auto& iterator = iterators[{type, locale}];
    if (!iterator)
        iterator.reset(ubrk_open(type, locale.c_str(), nullptr, 0, &status));
    const Handle<UText, utext_close> utf8(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    if (U_SUCCESS(status))
        ubrk_setUText(iterator.get(), utf8.get(), &status);
    if (U_FAILURE(status))
        throw SetupError({}, std::string("ICU cannot segment text: ") + u_errorName(status),
                         "reinstall ICU's data");

    std::vector<std::size_t> offsets;
    for (int offset = 0; (offset = ubrk_next(iterator.get())) != UBRK_DONE;)
        offsets.push_back(static_cast<std::size_t>(offset));
    return offsets;
}

constexpr char32_t first_cjk = 0x1100;

bool is_cjk_letter(char32_t character) {
    const UScriptCode script = script_of(character);
    return character >= first_cjk &&
           (script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ||
            script == USCRIPT_HANGUL || script == USCRIPT_BOPOMOFO);
}

bool is_cjk(char32_t character) {
    if (character < first_cjk)
        return false;
    const UBlockCode block = ublock_getCode(static_cast<UChar32>(character));
    return is_cjk_letter(character) || block == UBLOCK_CJK_SYMBOLS_AND_PUNCTUATION ||
           block == UBLOCK_KATAKANA || block == UBLOCK_HALFWIDTH_AND_FULLWIDTH_FORMS;
}

} // namespace

std::vector<std::size_t> grapheme_ends(std::string_view text) {
    return boundaries(UBRK_CHARACTER, "en", text);
}

std::vector<std::size_t> line_break_offsets(std::string_view text, std::string_view language) {
    // ICU's releases disagree about quotation marks beside Han under `en`, but agree under `zh`,
    // whose strict rules are also those of Japanese.
    auto offsets = boundaries(
        UBRK_LINE, han_forms_of(language) || has_cjk(text) ? "zh@lb=strict" : "en", text);
    std::erase(offsets, text.size());
    return offsets;
}

bool has_cjk(std::string_view text) {
    return std::ranges::any_of(to_code_points(text), is_cjk);
}

std::size_t count_cjk_letters(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(to_code_points(text), is_cjk_letter));
}

bool stands_upright(char32_t character) {
    return u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_VERTICAL_ORIENTATION) !=
           U_VO_ROTATED;
}

bool has_unspaced_script(std::string_view text) {
    return std::ranges::any_of(to_code_points(text), [](char32_t character) {
        return u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_LINE_BREAK) ==
               U_LB_COMPLEX_CONTEXT;
    });
}

HanForms guess_han_forms(std::string_view text) {
    HanForms forms = HanForms::simplified;
    for (const char32_t character : to_code_points(text)) {
        const UScriptCode script = script_of(character);
        if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA)
            return HanForms::japanese;
        if (script == USCRIPT_HANGUL)
            forms = HanForms::korean;
    }
    return forms;
}

} // namespace figrender
