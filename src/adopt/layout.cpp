#include "adopt/layout.hpp"

#include "base/language.hpp"
#include "base/strings.hpp"
#include "project/config.hpp"
#include "site/images.hpp"
#include "site/pages.hpp"

#include <algorithm>

namespace figrender {
namespace {

void add_if_language(Languages& languages, std::string_view tag) {
    if (looks_like_language(tag) && !listed_language(languages, tag))
        languages.emplace_back(tag);
}

/// Whether both are Chinese, Japanese or Korean, and are written alike: zh and zh_CN.
bool have_same_han_forms(const std::string& tag, const std::string& other) {
    return han_forms_of(tag) && han_forms_of(tag) == han_forms_of(other);
}

/// The site's default language if it is among them, else English if it is, comes first.
Languages default_first(Languages languages, const Languages& declared) {
    const std::string first = canonical_language(declared.empty() ? "en" : declared.front());
    std::stable_partition(languages.begin(), languages.end(),
                          [&](const std::string& tag) { return canonical_language(tag) == first; });
    return languages;
}

/// One site for each language, in folders that differ by its name alone: docs/en and docs/zh_CN.
std::optional<SiteLayout> site_per_language(const std::vector<Site>& sites) {
    SiteLayout layout;
    for (const Site& site : sites) {
        const auto parts = split(site.pages, '/');
        const auto tag = std::find_if(parts.begin(), parts.end(), looks_like_language);
        if (tag == parts.end())
            continue;
        std::string folder = site.pages;
        folder.replace(tag->data() - site.pages.data(), tag->size(), "{lang}");
        const std::string output = folder + "/{dir}/img/{name}.svg";
        if (!layout.sites.empty() && layout.output != output)
            continue;
        layout.output = output;
        layout.sites.push_back(&site);
        add_if_language(layout.languages, *tag);
    }
    if (layout.languages.size() < 2)
        return std::nullopt;
    layout.languages = default_first(layout.languages, {});
    return layout;
}

/// The folders directly below `pages` that are named for a language and hold pages.
Languages language_folders(const std::string& pages, const std::vector<std::string>& files) {
    Languages languages;
    for (const std::string& file : files)
        if (is_page(file) && is_within(file, pages))
            add_if_language(languages, fs::path(file).lexically_relative(pages).begin()->string());
    return languages;
}

/// The languages in names such as call.zh.puml and, below `pages`, index.zh.md or index_zh.md.
Languages language_suffixes(const std::string& pages, const std::vector<std::string>& files,
                            std::vector<std::string> named) {
    std::ranges::copy_if(files, std::back_inserter(named), [&](const std::string& file) {
        return is_page(file) && is_within(file, pages);
    });
    Languages languages;
    for (const fs::path file : named) {
        const std::string stem = file.stem();
        add_if_language(languages, trim(file.stem().extension().string(), "."));
        // After _, only Chinese, Japanese and Korean: read_it.md is not in Italian.
        if (const std::string tag = stem.substr(stem.rfind('_') + 1);
            tag != stem && is_page(file) && is_one_of(tag, {"zh", "ja", "ko"}))
            add_if_language(languages, tag);
    }
    return languages;
}

Languages languages_of_one_site(const Site& site, const std::vector<std::string>& files,
                                const std::vector<std::string>& sources) {
    if (site.languages.size() > 1 || site.i18n != I18nStructure::none)
        return site.languages;
    Languages languages = language_suffixes(site.pages, files, sources);
    for (const std::string& tag : language_folders(site.pages, files))
        add_if_language(languages, tag);
    // Sphinx finds a picture by its own spelling of the language, so that one wins.
    if (site.builder == SiteBuilder::sphinx && !site.languages.empty())
        for (std::string& tag : languages)
            if (have_same_han_forms(tag, site.languages.front()))
                tag = site.languages.front();

    const auto add = [&](const std::string& tag) {
        const auto covers = [&](const std::string& known) {
            return have_same_han_forms(tag, known);
        };
        if (std::ranges::none_of(languages, covers) && !listed_language(languages, tag))
            languages.push_back(tag);
    };
    add(site.languages.empty() ? "en" : site.languages.front());
    if (languages.size() == 1)
        add(han_forms_of(languages[0])            ? "en"
            : site.builder == SiteBuilder::sphinx ? "zh_CN"
                                                  : "zh");
    return default_first(languages, site.languages);
}

std::string sphinx_output(const Site& site) {
    // A suffix can be left off the first language's file; a folder cannot.
    std::string name = sphinx_translated_name(site, "img/{name}.svg", "{dir}", "{lang}");
    name = replace_all(replace_all(name, "}.{lang}.", "}{.lang}."), "}_{lang}.", "}{_lang}.");
    return path_from(site.pages, name.starts_with('/') ? name.substr(1) : "{dir}/" + name);
}

} // namespace

SiteLayout infer_layout(const std::vector<Site>& sites, const std::vector<std::string>& files,
                        const std::vector<std::string>& sources) {
    if (auto layout = site_per_language(sites))
        return std::move(*layout);

    const Site plain_folder{.pages = "docs"};
    const Site& site = sites.empty() ? plain_folder : sites.front();
    SiteLayout layout{.output = path_from(site.pages, "{dir}/img/{name}{.lang}.svg"),
                      .languages = languages_of_one_site(site, files, sources)};
    const Languages folders = language_folders(site.pages, files);
    if (site.i18n == I18nStructure::folder ||
        (site.i18n == I18nStructure::none && folders.size() > 1)) {
        layout.output = path_from(site.pages, "{lang}/{dir}/img/{name}.svg");
        if (site.i18n == I18nStructure::none)
            layout.languages = default_first(folders, site.languages);
    } else if (site.builder == SiteBuilder::docusaurus) {
        // Translated pages lie far from their originals, so both use a path from the top.
        layout.output = path_from(site.public_folder, "img/{dir}/{name}{.lang}.svg");
    } else if (site.builder == SiteBuilder::sphinx) {
        layout.output = sphinx_output(site);
    }
    if (layout.languages.empty())
        layout.languages = Config().languages;
    if (!sites.empty())
        layout.sites = {&site};
    return layout;
}

} // namespace figrender
