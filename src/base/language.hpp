#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// The regional conventions for Han glyphs and punctuation.
enum class HanForms { simplified, traditional, hong_kong, japanese, korean };

/// Whether `text` has the shape of a language tag: `en`, `zh_CN`, `zh-Hant-TW`.
bool is_language_tag(std::string_view text);

/// Whether a file name's suffix was probably meant as a language (`ja`, but not `db`).
bool looks_like_language(std::string_view suffix);

/// The BCP 47 spelling: `zh_cn` becomes `zh-CN`.
std::string canonical_language(std::string_view tag);

/// `zh` for `zh_CN`, in lower case.
std::string primary_language(std::string_view tag);

/// The entry of `languages` that `tag` names, in any letter case and with `-` or `_`.
std::optional<std::string> listed_language(const std::vector<std::string>& languages,
                                           std::string_view tag);

/// Nothing unless `tag` is Chinese, Japanese or Korean.
std::optional<HanForms> han_forms_of(std::string_view tag);

} // namespace figrender
