#include "site/javascript_sites.hpp"

#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace figrender {
namespace {

std::string read_without_comments(const FileTree& files, const std::string& path) {
    static const Pattern comment(R"((?m)^\s*//.*)");
    return comment.blank_in(repair_utf8(files.read(path).value_or("")));
}

/// The first string that `code` gives to `key`. Empty if there is none.
std::string javascript_literal(std::string_view code, const std::string& key) {
    return std::string(Pattern(R"(\b)" + key + R"(["']?\s*:\s*["'`]([^"'`]*))").find(code)[1]);
}

} // namespace

std::vector<std::string> vitepress_configs(const FileTree& files, const fs::path& folder) {
    const fs::path home = folder / ".vitepress";
    std::vector<std::string> configs;
    for (const std::string& file :
         files.list(home, [](const std::string& inner) { return inner == "config"; }))
        if (is_one_of(fs::path(file).replace_extension().string(), {"config", "config/index"}))
            configs.push_back(home / file);
    return configs;
}

fs::path vitepress_root(const std::string& config_path) {
    return config_path.substr(0, config_path.rfind(".vitepress/"));
}

void read_vitepress(Site& site, const FileTree& files) {
    static const Pattern root_locale(R"(\broot["']?\s*:\s*\{[^}]*)");
    const std::string code = read_without_comments(files, site.config_path);
    if (const std::string folder = javascript_literal(code, "srcDir"); !folder.empty())
        site.pages = folder;
    site.public_folder = "public";
    site.theme = "vitepress";
    site.has_dark_palette = true;
    // The other languages are named by their folders, which say zh and en for zh-CN and en-US.
    std::string language = javascript_literal(root_locale.find(code)[0], "lang");
    if (language.empty())
        language = javascript_literal(code.substr(0, code.find("locales")), "lang");
    const bool needs_region = han_forms_of(language) != han_forms_of(primary_language(language));
    site.add_language(needs_region ? language : primary_language(language));
}

void read_docusaurus(Site& site, const FileTree& files) {
    static const Pattern locales(R"(\blocales["']?\s*:\s*\[([^\]]*))");
    const std::string code = read_without_comments(files, site.config_path);
    site.public_folder = "static";
    site.has_dark_palette = true;
    site.add_language(javascript_literal(code, "defaultLocale"));
    for (const std::string_view tag : words(locales.find(code)[1], ", \t\r\n\"'`"))
        site.add_language(std::string(tag));
}

} // namespace figrender
