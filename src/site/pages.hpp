#pragma once

// What the path and the text of a page tell about it.

#include "site/references.hpp"
#include "site/site.hpp"

namespace figrender {

using Languages = std::vector<std::string>;

/// Markdown or reStructuredText.
bool is_page(const fs::path& file);

References references_in(const std::string& path, std::string_view text);

/// The innermost site that builds the page. May be null.
const Site* site_of(const std::vector<Site>& sites, const std::string& page);

/// The entry of `languages` that `tag` means, even if it says zh-CN for zh or en-US for en.
std::optional<std::string> closest_language(const Languages& languages, std::string_view tag);

/// The language of text that names none: that of `languages` which is written in its script.
std::string language_by_script(const Languages& languages, std::string_view text);

struct PageName {
    /// As x.zh.md, x_zh.md or zh/x.md names it. Empty for one that the project does not draw in.
    std::optional<std::string> language;

    /// The path without that, which the page shares with its translations.
    std::string shared_path;
};

PageName name_of_page(const Languages& languages, const fs::path& page);

/// The languages that a page is built in, as its site spells them. "" if that cannot be told.
Languages build_languages(const Languages& languages, const Site* site, const std::string& page,
                          std::string_view text);

/// Whether a reference leads out of the site, as a URL does.
bool is_remote(const std::string& target);

/// The path of the SVG that a reference names. Nothing for any other file, and for a URL.
std::optional<std::string> local_svg(const std::string& target);

} // namespace figrender
