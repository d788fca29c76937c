#include "site/theme_rules.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "site/javascript_sites.hpp"

#include <algorithm>

namespace figrender {
namespace embedded {
extern const std::string_view themes_css;
}
namespace {

/// themes.css has a paragraph for each kind of theme, below a comment that names the themes.
std::string_view rules_of_theme(std::string_view theme) {
    static const Pattern paragraph(R"((?s)/\*(.*?)\*/\s*([^/]*))");
    for (const Match& match : paragraph.find_all(embedded::themes_css))
        for (const std::string_view name : words(match[1], ",\r\n"))
            if (trim(name) == theme)
                return match[2];
    return {};
}

/// A formatter may have changed the spaces and quotes of pasted rules.
std::string without_formatting(std::string css) {
    std::erase_if(css,
                  [](char c) { return is_ascii_space(c) || c == '"' || c == '\'' || c == ';'; });
    return css;
}

bool stylesheet_has(const FileTree& files, const std::string& path, const std::string& rules) try {
    return contains(without_formatting(files.read(path).value_or("")), without_formatting(rules));
} catch (const InputError&) {
    return false; // At worst, rules are offered again.
}

} // namespace

std::string missing_theme_rules(const Site& site, const FileTree& files) {
    const std::string rules(rules_of_theme(site.theme));
    if (rules.empty() || site.has_figrender_plugin)
        return {};
    const fs::path home = site.builder == SiteBuilder::vitepress
                              ? vitepress_root(site.config_path) / ".vitepress"
                              : fs::path(site.config_path).parent_path();
    const auto has_rules = [&](const std::string& path) {
        return path.ends_with(".css") && stylesheet_has(files, path, rules);
    };
    return std::ranges::any_of(list_authored_files(files, path_from(".", home)), has_rules) ? ""
                                                                                            : rules;
}

std::string place_of_stylesheet(const Site& site) {
    static const std::map<SiteBuilder, std::string> keys{
        {SiteBuilder::mkdocs, "extra_css"},
        {SiteBuilder::sphinx, "html_css_files"},
        {SiteBuilder::mdbook, "output.html.additional-css"}};
    const auto key = keys.find(site.builder);
    return key == keys.end() ? "imported by the theme beside " + site.config_path
                             : "under `" + key->second + "` in " + site.config_path;
}

} // namespace figrender
