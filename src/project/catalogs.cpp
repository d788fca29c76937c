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
        return !source.has_all_languages && source.languages.front() == language;
    });
    return found == sources.end() ? nullptr : &*found;
}

/// What the path of a catalog says.
struct CatalogName {
    std::string figure;
    std::string suffix;
    std::optional<std::string> language;

    CatalogName(const Config& config, const fs::path& path)
        : suffix(trim(path.stem().extension().string(), ".")),
          language(listed_language(config.languages, suffix)) {}
};

/// The figure that the catalog with this stem is for: that of the source beside it, else the one
/// that such a source would be. Nothing if it is surely not ours.
std::optional<std::string> figure_at(const fs::path& stem,
                                     const std::map<std::string, std::string>& names_by_stem,
                                     const SourceFolder& folder) {
    if (const auto found = names_by_stem.find(stem); found != names_by_stem.end())
        return found->second;
    for (fs::path above = stem.parent_path(); above.has_relative_path();
         above = above.parent_path())
        if (const auto found = names_by_stem.find(above / "*"); found != names_by_stem.end())
            return fs::path(found->second).parent_path() / stem.lexically_relative(above);
    if (folder.kind == SourceFolder::Kind::of_each)
        return std::nullopt;
    return folder.naming.prefix + folder.below(stem.string());
}

using CatalogNames = std::map<std::string, CatalogName>; ///< By path.

void note_folds(SourceSet& set, const CatalogNames& catalogs) {
    std::set<std::pair<std::string, std::string>> listed;
    for (const auto& [path, name] : catalogs)
        if (name.language)
            listed.emplace(name.figure, *name.language);
    for (Source& source : set.sources)
        source.is_being_folded =
            !source.has_all_languages && listed.contains({source.name, source.languages.front()});
}

/// The one of that name, or else the figure that a source which draws several would draw under it.
std::optional<Family> family_named(const Families& families, const std::string& name) {
    if (const auto found = families.find(name); found != families.end())
        return found->second;
    for (fs::path folder = fs::path(name).parent_path(); folder.has_relative_path();
         folder = folder.parent_path())
        if (const auto found = families.find(folder / "*");
            found != families.end() && found->second.files.front().draws_several)
            return Family{{one_figure_of(found->second.files.front(),
                                         fs::path(name).lexically_relative(folder))}};
    return std::nullopt;
}

/// The catalog as a source, or why it is not used.
Result<std::optional<Source>> as_source(const std::string& path, const CatalogName& parts,
                                        const std::optional<Family>& family) {
    const auto unused = [&](const std::string& reason, const std::string& hint) {
        return Result<std::optional<Source>>{
            .diagnostics = {
                {Severity::warning, {path}, "this catalog is not used: " + reason, hint}}};
    };
    const auto& [name, suffix, language] = parts;
    if (!language && !looks_like_language(suffix))
        return {};
    if (!language)
        return unused(fmt::format("`languages` does not list '{}'", suffix),
                      "add it to `languages` in figrender.toml");
    if (!family)
        return unused(
            fmt::format("there is no source named {}", fs::path(name).filename().string()),
            "rename or remove it with its source");
    if (const Source* file = family->file_in(*language))
        return unused(fmt::format("{} is already in {}", file->id, *language),
                      "remove one of the two");

    const Source& original = family->files.front();
    if (original.draws_each_language ||
        (original.kind->runs_a_program && *language == original.languages.front()))
        return unused(fmt::format("{} draws {} itself", original.id, *language),
                      "to translate what it writes, give its stanza a `language`");
    if (const std::string expected = catalog_path(original, *language);
        original.is_named_as_fragment && path != expected)
        return unused("a fragment's catalog must be spelt as its language is",
                      "rename it " + expected);
    return {catalog_source(original, path, *language)};
}

/// Those of `paths` that may be the catalog of a source.
CatalogNames names_of(const Config& config, const SourceSet& set, std::vector<std::string> paths) {
    for (const std::string& shared : config.catalog_paths())
        std::erase(paths, shared);
    const SourceFolders folders(config);
    std::map<std::string, std::string> names_by_stem;
    for (const Source& source : set.sources)
        names_by_stem.emplace(source.stem, source.name);
    CatalogNames names;
    for (const std::string& path : paths)
        if (auto figure = figure_at(fs::path(path).replace_extension().replace_extension(),
                                    names_by_stem, *folders.around(path)))
            names.try_emplace(path, config, path).first->second.figure = std::move(*figure);
    return names;
}

/// Gives each figure that has neither a twin nor one of `catalogs` in a language to its shared
/// catalog.
void add_shared(const Project& project, Families families, std::vector<Source>& catalogs) {
    const Config& config = project.config;
    std::set<std::pair<std::string, std::string>> served;
    for (const Source& catalog : catalogs)
        served.emplace(catalog.name, catalog.languages.front());
    add_generated_figures(project, families);
    for (const std::string& language : config.languages) {
        if (const std::string path = config.catalog_in(language);
            !project.files.exists(path) && !project.files.is_link(path))
            continue;
        for (const auto& [name, family] : families)
            if (!served.contains({name, language}) && !family.files.front().draws_several &&
                takes_shared_catalog(config, family, language))
                catalogs.push_back(shared_catalog_source(config, family.files.front(), language));
    }
}

} // namespace

const Source* Family::file_in(const std::string& language) const {
    return one_in(files, language);
}

const Source* Family::catalog_in(const std::string& language) const {
    return one_in(catalogs, language);
}

bool takes_catalog(const Family& family, const std::string& language) {
    const Source& first = family.files.front();
    return !family.file_in(language) &&
           (!first.kind->runs_a_program || !first.has_all_languages || family.catalog_in(language));
}

bool takes_shared_catalog(const Config& config, const Family& family, const std::string& language) {
    const Source& first = family.files.front();
    return !family.file_in(language) &&
           (!first.has_all_languages ||
            (!first.kind->runs_a_program && language != config.languages.front()));
}

void add_generated_figures(const Project& project, Families& families) {
    Families added;
    for (const auto& [name, family] : families) {
        const Source& source = family.files.front();
        if (!source.draws_several)
            continue;
        for (const std::string& figure : source.kind->figures_drawn(project, source)) {
            const Source one = one_figure_of(source, figure);
            added.emplace(one.name, Family{{one}});
        }
    }
    families.merge(added);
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
    if (paths.empty() && project.config.catalog.empty())
        return;
    const CatalogNames names = names_of(project.config, set, paths);
    note_folds(set, names);
    Families families = find_families(project.config, set);
    std::vector<Source> catalogs;

    for (const auto& [path, name] : names) {
        const auto family = family_named(families, name.figure);
        auto [catalog, warnings] = as_source(path, name, family);
        add_new(set.warnings, warnings);
        if (name.language && !family)
            set.stray_catalogs[path] = *name.language;
        if (catalog)
            catalogs.push_back(std::move(*catalog));
    }
    if (!project.config.catalog.empty())
        add_shared(project, std::move(families), catalogs);

    // A source that holds every language leaves one to its catalog.
    std::multimap<std::string, std::string> languages_taken; // By the original's id.
    for (const Source& catalog : catalogs)
        languages_taken.emplace(catalog.original->id, catalog.languages.front());
    for (Source& source : set.sources)
        for (auto [taken, end] = languages_taken.equal_range(source.id); taken != end; ++taken)
            std::erase(source.languages, taken->second);
    std::erase_if(set.sources, [](const Source& source) { return source.languages.empty(); });
    for (Source& catalog : catalogs)
        (catalog.is_named_as_fragment ? set.fragments : set.sources).push_back(std::move(catalog));
}

} // namespace figrender
