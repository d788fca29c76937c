#pragma once

#include "base/language.hpp"

#include <string_view>
#include <vector>

namespace figrender {

/// The byte offset at which each grapheme ends.
std::vector<std::size_t> grapheme_ends(std::string_view text);

/// The byte offsets inside `text` at which a new line may start, by UAX 14's strict rules.
std::vector<std::size_t> line_break_offsets(std::string_view text, std::string_view language);

/// Han, kana, Hangul, Bopomofo and their punctuation.
bool has_cjk(std::string_view text);

/// Punctuation and full-width Latin do not count.
std::size_t count_cjk_letters(std::string_view text);

/// In vertical text: Han, kana and their punctuation, but not Latin, which is turned.
bool stands_upright(char32_t character);

/// Thai, Lao, Khmer or Burmese, whose words only a dictionary can tell apart.
bool has_unspaced_script(std::string_view text);

/// For a figure whose language is not CJK: kana means Japanese, Hangul Korean, else Simplified.
HanForms guess_han_forms(std::string_view text);

} // namespace figrender
