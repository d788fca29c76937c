#include "project/catalogs.hpp"

#include "base/language.hpp"
#include "base/result.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

const Source* one_in(const std::vector<Source>& sources, const std::string& language) {
    const auto found = std::ranges::find_if(sources, [&](const Source& source) {
        return (source.original || !source.kind->has_all_languages) &&
               source.languages.front() == language;
    });
    return found == sources.end() ? nullptr : &*found;
}

/// What the path of a catalog says.
struct CatalogName {
    std::string figure;
    std::string suffix;
    std::optional<std::string> language;

    CatalogName(const Config& config, const std::string& path) {
        fs::path stem = fs::path(path).lexically_relative(config.sources).replace_extension();
        suffix = trim(stem.extension().string(), ".");
        figure = stem.replace_extension();
        language = listed_language(config.languages, suffix);
    }
};

void note_folds(SourceSet& set, const Config& config, const std::vector<std::string>& catalogs) {
    std::set<std::pair<std::string, std::string>> listed;
    for (const std::string& path : catalogs)
        if (const CatalogName name(config, path); name.language)
            listed.emplace(name.figure, *name.language);
    for (Source& source : set.sources)
        source.is_being_folded = !source.kind->has_all_languages &&
                                 listed.contains({source.name, source.languages.front()});
}

/// The catalog as a source, or why it is not used.
Result<std::optional<Source>> as_source(const Project& project, const std::string& path,
                                        const Families& by_name) {
    const auto unused = [&](const std::string& reason, const std::string& hint) {
        return Result<std::optional<Source>>{
            .diagnostics = {
                {Severity::warning, {path}, "this catalog is not used: " + reason, hint}}};
    };
    const auto [name, suffix, language] = CatalogName(project.config, path);
    if (!language && !looks_like_language(suffix))
        return {};
    if (!language)
        return unused(fmt::format("`languages` does not list '{}'", suffix),
                      "add it to `languages` in figrender.toml");
    const auto found = by_name.find(name);
    if (found == by_name.end())
        return unused(
            fmt::format("there is no source named {}", fs::path(name).filename().string()),
            "rename or remove it with its source");
    if (const Source* file = found->second.file_in(*language))
        return unused(fmt::format("{} is already in {}", file->path, *language),
                      "remove one of the two");

    const Source& original = found->second.files.front();
    if (const std::string expected = catalog_path(project, original.path, *language);
        original.is_named_as_fragment && path != expected)
        return unused("a fragment's catalog must be spelt as its language is",
                      "rename it " + expected);
    return {catalog_source(original, path, *language)};
}

} // namespace

const Source* Family::file_in(const std::string& language) const {
    return one_in(files, language);
}

const Source* Family::catalog_in(const std::string& language) const {
    return one_in(catalogs, language);
}

Families find_families(const Config& config, const SourceSet& set) {
    Families families;
    for (const auto* sources : {&set.sources, &set.fragments})
        for (const Source& source : *sources)
            if (source.kind->takes_catalogs)
                (source.original ? families[source.name].catalogs : families[source.name].files)
                    .push_back(source);
    for (auto& [name, family] : families) {
        if (family.files.empty())
            family.files.push_back(*family.catalogs.front().original);
        std::ranges::stable_sort(family.files, {}, [&](const Source& file) {
            return std::pair(file.is_being_folded,
                             std::ranges::find(config.languages, file.languages.front()));
        });
    }
    return families;
}

void add_catalogs(SourceSet& set, const Project& project, const std::vector<std::string>& paths) {
    if (paths.empty())
        return;
    note_folds(set, project.config, paths);
    const auto by_name = find_families(project.config, set);
    std::vector<Source> catalogs;
    std::multimap<std::string, std::string> languages_taken; // By the original's path.
    for (const std::string& path : paths) {
        auto [catalog, warnings] = as_source(project, path, by_name);
        add_new(set.warnings, warnings);
        if (const CatalogName name(project.config, path);
            name.language && !by_name.contains(name.figure))
            set.stray_catalogs[path] = *name.language;
        if (catalog) {
            languages_taken.emplace(catalog->file(), catalog->languages.front());
            catalogs.push_back(std::move(*catalog));
        }
    }
    // A source that holds every language leaves one to its catalog.
    for (Source& source : set.sources)
        for (auto [taken, end] = languages_taken.equal_range(source.path); taken != end; ++taken)
            std::erase(source.languages, taken->second);
    std::erase_if(set.sources, [](const Source& source) { return source.languages.empty(); });
    for (Source& catalog : catalogs)
        (catalog.is_named_as_fragment ? set.fragments : set.sources).push_back(std::move(catalog));
}

} // namespace figrender
