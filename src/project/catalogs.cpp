#include "project/catalogs.hpp"

#include "base/language.hpp"
#include "base/result.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// The files that have one name, in the order of their languages.
using Namesakes = std::vector<const Source*>;

std::map<std::string, Namesakes> files_by_name(const SourceSet& set, const Config& config) {
    std::map<std::string, Namesakes> by_name;
    for (const auto* files : {&set.sources, &set.fragments})
        for (const Source& file : *files)
            if (file.kind->takes_catalogs)
                by_name[file.name].push_back(&file);
    for (auto& [name, files] : by_name)
        std::ranges::stable_sort(files, {}, [&](const Source* file) {
            return std::ranges::find(config.languages, file->languages.front());
        });
    return by_name;
}

/// The catalog as a source, or why it is not used.
Result<std::optional<Source>> as_source(const Project& project, const std::string& path,
                                        const std::map<std::string, Namesakes>& by_name) {
    const Config& config = project.config;
    const auto unused = [&](const std::string& reason, const std::string& hint) {
        return Result<std::optional<Source>>{
            .diagnostics = {
                {Severity::warning, {path}, "this catalog is not used: " + reason, hint}}};
    };
    const fs::path stem = fs::path(path).lexically_relative(config.sources).replace_extension();
    const std::string suffix(trim(stem.extension().string(), "."));
    const std::string name = fs::path(stem).replace_extension();
    const auto language = listed_language(config.languages, suffix);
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
    for (const Source* file : found->second)
        if (!file->kind->has_all_languages && file->languages.front() == *language)
            return unused(fmt::format("{} is already in {}", file->path, *language),
                          "remove one of the two");

    const Source& original = *found->second.front();
    if (const std::string expected = catalog_path(project, original.path, *language);
        original.is_named_as_fragment && path != expected)
        return unused("a fragment's catalog must be spelt as its language is",
                      "rename it " + expected);
    return {catalog_source(original, path, *language)};
}

} // namespace

bool is_catalog(const std::string& path) {
    return to_lower(path).ends_with(".po");
}

void add_catalogs(SourceSet& set, const Project& project, const std::vector<std::string>& paths) {
    if (paths.empty())
        return;
    const auto by_name = files_by_name(set, project.config);
    std::vector<Source> catalogs;
    std::multimap<std::string, std::string> languages_taken; // By the original's path.
    for (const std::string& path : paths) {
        auto [catalog, warnings] = as_source(project, path, by_name);
        add_new(set.warnings, warnings);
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
