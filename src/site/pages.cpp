#include "site/pages.hpp"

#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"

#include <algorithm>
#include <map>

namespace figrender {
namespace {

/// By more than the odd name or a link to its translation.
bool is_written_in_cjk(std::string_view text) {
    constexpr std::size_t bytes_per_letter = 3;
    constexpr std::size_t one_part_in = 10;
    return count_cjk_letters(text) * bytes_per_letter * one_part_in > text.size();
}

/// Docusaurus keeps translations under other names than their originals. `path` has lost its
/// language's folder.
std::string as_original_path(std::string path) {
    for (const auto& [translated, original] : {std::pair{"docs/current/", "docs/"},
                                               {"docs/", "versioned_docs/"},
                                               {"blog/", "blog/"},
                                               {"pages/", "src/pages/"}})
        path = replace_all(path, std::string("i18n/docusaurus-plugin-content-") + translated,
                           original);
    return path;
}

} // namespace

bool is_page(const fs::path& file) {
    return is_one_of(to_lower(file.extension().string()), {".md", ".markdown", ".mdx", ".rst"});
}

References references_in(const std::string& path, std::string_view text) {
    return path.ends_with(".rst") ? rst_references(text, text) : markdown_references(text);
}

const Site* site_of(const std::vector<Site>& sites, const std::string& page) {
    const Site* found = nullptr;
    for (const Site& site : sites)
        if (is_within(page, site.pages) && (!found || site.pages.size() > found->pages.size()))
            found = &site;
    return found;
}

std::optional<std::string> closest_language(const Languages& languages, std::string_view tag) {
    if (auto listed = listed_language(languages, tag))
        return listed;
    for (const std::string& language : looks_like_language(tag) ? languages : Languages())
        if (han_forms_of(tag) ? han_forms_of(language) == han_forms_of(tag)
                              : primary_language(language) == primary_language(tag))
            return language;
    return std::nullopt;
}

std::string language_by_script(const Languages& languages, std::string_view text) {
    static const std::map<HanForms, std::string> tags{
        {HanForms::simplified, "zh"}, {HanForms::japanese, "ja"}, {HanForms::korean, "ko"}};
    const std::string guess = count_cjk_letters(text) > 0 ? tags.at(guess_han_forms(text)) : "";
    const auto family = [](const std::string& tag) {
        const auto forms = han_forms_of(tag);
        return forms == HanForms::traditional || forms == HanForms::hong_kong ? HanForms::simplified
                                                                              : forms;
    };
    const auto listed = std::ranges::find(languages, family(guess), family);
    return listed == languages.end() ? guess : *listed;
}

PageName name_of_page(const Languages& languages, const fs::path& page) {
    const std::string stem = page.stem().string();
    for (std::size_t at = 0; (at = stem.find_first_of("._-", at)) != std::string::npos; ++at) {
        const std::string tag = stem.substr(at + 1);
        const auto language = closest_language(languages, tag);
        if (language || (looks_like_language(tag) && (stem[at] == '.' || han_forms_of(tag))))
            return {language.value_or(""), page.parent_path() / stem.substr(0, at)};
    }
    const fs::path whole = page.parent_path() / stem;
    for (fs::path folder = page.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        const auto language = closest_language(languages, folder.filename().string());
        if (language || looks_like_language(folder.filename().string()))
            return {language.value_or(""),
                    as_original_path(folder.parent_path() / whole.lexically_relative(folder))};
    }
    return {std::nullopt, whole};
}

Languages build_languages(const Languages& languages, const Site* site, const std::string& page,
                          std::string_view text) {
    const Languages declared = site ? site->languages : Languages();
    if (const auto named = name_of_page(languages, page).language)
        return {closest_language(declared, *named).value_or(*named)};
    // A site's default is often left at English whatever its pages are in, so the text has a veto.
    const std::string first = declared.empty() ? languages.front() : declared.front();
    if (han_forms_of(first).has_value() != is_written_in_cjk(text))
        return {""};
    const bool is_reused = site && site->picks_pictures() && site->falls_back && !declared.empty();
    return is_reused ? declared : Languages{first};
}

bool is_remote(const std::string& target) {
    static const Pattern elsewhere(R"(^(?:[A-Za-z][\w+.-]*:|//))");
    return static_cast<bool>(elsewhere.find(target));
}

std::optional<std::string> local_svg(const std::string& target) {
    if (is_remote(target) || find_invalid_utf8(target))
        return std::nullopt;
    // Sphinx lets `call.*` stand for whichever format exists.
    if (target.ends_with(".*"))
        return fs::path(target).replace_extension(".svg");
    return to_lower(target).ends_with(".svg") ? std::optional(target) : std::nullopt;
}

} // namespace figrender
