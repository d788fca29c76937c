#include "adopt/picture_places.hpp"

#include "base/language.hpp"
#include "base/strings.hpp"
#include "site/pages.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

namespace {

/// Where each language's pages are, if the default one's lie apart from the others, and the
/// translated pages look for pictures in their own folders.
std::map<std::string, fs::path> mirror_of(const Project& project, const Site& site,
                                          const Shown& shown) {
    const Languages& languages = project.config.languages;
    const std::string first =
        closest_language(languages, site.languages.empty() ? "en" : site.languages.front())
            .value_or("");
    const bool is_docusaurus = site.builder == SiteBuilder::docusaurus;
    if (first.empty() ||
        (!is_docusaurus &&
         (site.pages == "." || project.files.is_folder(fs::path(site.pages) / first))))
        return {};
    std::map<std::string, fs::path> folders{
        {first, path_from(site.pages, is_docusaurus ? "docs" : "")}};
    bool has_pictures = false;
    for (const std::string& language : languages) {
        if (language == first)
            continue;
        const fs::path& folder = folders[language] =
            path_from(site.pages,
                      is_docusaurus ? "i18n/" + language + "/docusaurus-plugin-content-docs/current"
                                    : language);
        has_pictures |= std::ranges::any_of(
            shown.as_named, [&](const std::string& path) { return is_within(path, folder); });
    }
    return has_pictures ? folders : decltype(folders)();
}

} // namespace

PicturePlaces::PicturePlaces(const Project& project, const std::vector<Site>& sites,
                             const Shown& shown, const std::vector<std::string>& files)
    : project_(project), sites_(sites) {
    std::map<char, int> counts;
    for (const fs::path file : files)
        if (const std::string suffix =
                is_page(file) || file.extension() == ".svg" ? suffix_of(file) : "";
            !suffix.empty())
            ++counts[file.stem().string().ends_with('_' + suffix) ? '_' : '.'];
    separator_ = counts['_'] > counts['.'] ? '_' : '.';
    for (const Site& site : sites)
        if (Mirror folders = mirror_of(project, site, shown); !folders.empty())
            mirrors_.push_back(std::move(folders));
}

std::optional<LanguageFolder> PicturePlaces::language_folder(const fs::path& folder) const {
    const Languages& languages = project_.config.languages;
    const Site* const site = site_of(sites_, folder);
    for (fs::path path = folder; !path.empty() && !(site && path == site->public_folder);
         path = path.parent_path()) {
        for (const Mirror& mirror : mirrors_)
            for (const auto& [language, own] : mirror)
                if (own == path)
                    return LanguageFolder{path, language, mirror};
        Mirror beside;
        for (const std::string& language : languages)
            beside[language] = path.parent_path() / language;
        const auto is_other = [&](const auto& entry) {
            return entry.second != path && project_.files.is_folder(entry.second);
        };
        if (beside.contains(path.filename()) && std::ranges::any_of(beside, is_other))
            return LanguageFolder{path, path.filename(), beside};
    }
    return std::nullopt;
}

FolderConfig PicturePlaces::writing_to(const fs::path& folder) const {
    const auto own = language_folder(folder);
    if (!own)
        return {.output =
                    path_from(folder, fmt::format("{{dir}}/{{name}}{{{}lang}}.svg", separator_))};
    const auto pattern_in = [&](const fs::path& top) {
        return path_from(top / folder.lexically_relative(own->path), "{dir}/{name}.svg");
    };
    FolderConfig config{.language = own->language,
                        .output = pattern_in(own->path.parent_path() / "{lang}")};
    if (std::ranges::count(mirrors_, own->all) > 0) {
        for (const auto& [language, top] : own->all)
            config.outputs[language] = pattern_in(top);
        config.output = config.outputs.at(project_.config.languages.front());
    }
    return config;
}

std::string PicturePlaces::with_every_suffix(const fs::path& folder) const {
    return path_from(folder, fmt::format("{{dir}}/{{name}}{}{{lang}}.svg", separator_));
}

bool PicturePlaces::picks_by_suffix(const fs::path& folder) const {
    const Site* const site = site_of(sites_, folder);
    return site && site->i18n == I18nStructure::suffix;
}

std::string PicturePlaces::suffix_of(const fs::path& file) const {
    const std::string stem = file.stem();
    for (const std::string& language : project_.config.languages)
        if (stem.ends_with('.' + language) || stem.ends_with('_' + language))
            return language;
    return {};
}

Mapping mapping_between(const fs::path& source, const fs::path& picture) {
    Mapping mapping{source.parent_path(), picture.parent_path()};
    while (mapping.sources.filename() == mapping.pictures.filename() &&
           mapping.sources.has_parent_path() && mapping.pictures.has_parent_path())
        mapping = {mapping.sources.parent_path(), mapping.pictures.parent_path()};
    return mapping;
}

fs::path common_folder(const std::vector<std::string>& files) {
    fs::path common = files.empty() ? fs::path() : fs::path(files.front()).parent_path();
    for (const std::string& file : files)
        while (!common.empty() && !is_within(file, common))
            common = common.parent_path();
    return common;
}

std::string bare_name(const std::vector<std::string>& languages, const fs::path& file) {
    const fs::path stem = file.stem();
    return listed_language(languages, trim(stem.extension().string(), ".")) ? stem.stem() : stem;
}

} // namespace figrender
