#include "base/language.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender {

bool is_language_tag(std::string_view text) {
    const std::string tag = replace_all(text, "_", "-");
    const auto parts = split(tag, '-');
    const auto is_subtag = [](std::string_view part) {
        return part.size() >= 2 && part.size() <= 8 && std::ranges::all_of(part, [](char c) {
                   return is_ascii_letter(c) || is_ascii_digit(c);
               });
    };
    return parts[0].size() <= 3 && std::ranges::all_of(parts[0], is_ascii_letter) &&
           std::ranges::all_of(parts, is_subtag);
}

bool looks_like_language(std::string_view suffix) {
    // Common languages of documentation sites, and the country codes mistaken for them. All of
    // ISO 639 would also catch everyday suffixes such as `io`, `os` and `ts`.
    return is_language_tag(suffix) &&
           is_one_of(to_lower(words(suffix, "-_").front()),
                     {"ar", "cn", "de", "en", "es", "fa", "fr", "he", "hi", "it", "ja", "jp", "ko",
                      "kr", "nl", "pl", "pt", "ru", "sv", "th", "tr", "tw", "uk", "vi", "zh"});
}

std::string canonical_language(std::string_view tag) {
    std::vector<std::string> parts;
    for (const std::string_view subtag : words(tag, "-_")) {
        std::string part = to_lower(subtag);
        const bool is_region = !parts.empty() && part.size() == 2;
        const bool is_script = !parts.empty() && part.size() == 4;
        for (std::size_t i = 0; i < part.size(); ++i)
            if (is_ascii_letter(part[i]) && (is_region || (is_script && i == 0)))
                part[i] = static_cast<char>(part[i] - 'a' + 'A');
        parts.push_back(part);
    }
    return join(parts, "-");
}

std::string primary_language(std::string_view tag) {
    return to_lower(tag.substr(0, tag.find_first_of("-_")));
}

std::optional<std::string> listed_language(const std::vector<std::string>& languages,
                                           std::string_view tag) {
    if (is_language_tag(tag))
        for (const std::string& language : languages)
            if (canonical_language(language) == canonical_language(tag))
                return language;
    return std::nullopt;
}

std::optional<HanForms> han_forms_of(std::string_view tag) {
    const std::string lower = to_lower(tag);
    const auto parts = words(lower, "-_");
    const auto has = [&](std::string_view part) { return std::ranges::count(parts, part) > 0; };
    const std::string_view language = parts.empty() ? "" : parts.front();
    // `cn`, `tw`, `jp` and `kr` are not these languages in BCP 47, but sites name them so.
    if (is_one_of(language, {"ja", "jp"}))
        return HanForms::japanese;
    if (is_one_of(language, {"ko", "kr"}))
        return HanForms::korean;
    if (!is_one_of(language, {"zh", "cmn", "yue", "cn", "tw"}))
        return std::nullopt;
    if (has("hans"))
        return HanForms::simplified;
    if (has("hk") || has("mo") || has("yue"))
        return HanForms::hong_kong;
    return has("tw") || has("hant") ? HanForms::traditional : HanForms::simplified;
}

} // namespace figrender
