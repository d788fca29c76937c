#include "project/sources.hpp"

#include "base/containers.hpp"
#include "base/glob.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/catalogs.hpp"
#include "project/unread_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::string without_extension(const std::string& path) {
    return fs::path(path).replace_extension().string();
}

bool is_private(const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    return name.starts_with('_') || name.starts_with('.');
}

/// As in .gitignore, a glob with no slash matches a name at any depth, and a folder takes its
/// contents with it. One with a slash may start at the root or at `sources`.
bool matches_any(const std::vector<std::string>& globs, const Config& config,
                 const std::string& below_sources) {
    return std::ranges::any_of(globs, [&](const std::string& glob) {
        return matches_glob(
                   glob, (fs::path(config.sources) / below_sources).lexically_normal().string()) ||
               matches_glob(contains(glob, "/") ? glob : "**/" + glob, below_sources);
    });
}

/// The one of `extensions` that `path` ends with, in any letter case; empty if there is none.
std::string_view extension_among(const std::vector<std::string_view>& extensions,
                                 const std::string& path) {
    const std::string name = to_lower(fs::path(path).filename().string());
    for (const std::string_view extension : extensions)
        if (name.ends_with(extension) && name != extension)
            return extension;
    return {};
}

/// `zh` for `guide/call.zh`.
std::string suffix_of(const std::string& stem) {
    return std::string(trim(fs::path(stem).extension().string(), "."));
}

Source source_named(const Config& config, const SourceKind& kind, const std::string& path,
                    const std::string& stem) {
    if (kind.has_all_languages)
        return file_source(kind, path, stem, config.languages);
    if (const auto language = listed_language(config.languages, suffix_of(stem)))
        return file_source(kind, path, without_extension(stem), {*language});
    Source source = file_source(kind, path, stem, {config.languages.front()});
    source.is_language_neutral = true;
    return source;
}

void add_source(SourceSet& set, const Config& config, Source source) {
    if (find_invalid_utf8(source.path))
        throw SetupError({repair_utf8(source.path)}, "this file's name is not UTF-8", "rename it");
    const std::string suffix = suffix_of(source.name);
    if (source.is_language_neutral && looks_like_language(suffix))
        set.warnings.push_back(
            {Severity::warning,
             {source.path},
             fmt::format("'{}' looks like a language, but `languages` does not list it", suffix),
             fmt::format("add it to `languages` in figrender.toml (now: {}), or rename the file",
                         join(config.languages, ", "))});
    set.sources.push_back(std::move(source));
}

/// An editor's own file is accounted for by the SVG that was exported beside it.
bool has_export(const Project& project, const std::string& path) {
    return !is_script(path) && (project.files.is_file(path + ".svg") ||
                                project.files.is_file(without_extension(path) + ".svg"));
}

void add_file(SourceSet& set, const Project& project, const std::string& path) {
    const Config& config = project.config;
    if (auto source = source_at(project, path)) {
        if (!source->is_named_as_fragment)
            add_source(set, config, std::move(*source));
        else if (!source->kind->fragment_extensions.empty())
            set.fragments.push_back(std::move(*source));
    } else if (auto warning =
                   unread_file_warning(config, kind_by_extension(project.kinds, path), path);
               warning && !is_private(path) && !is_read_by_generator(config, path) &&
               !has_export(project, path)) {
        set.unread.push_back(path);
        set.warnings.push_back(std::move(*warning));
    }
}

void add_linked_folder(SourceSet& set, const Project& project, const std::string& link) {
    const fs::path target = project.files.resolve(link);
    if (const fs::path sources = project.files.resolve(project.config.sources);
        target != sources && is_within(sources, target))
        throw SetupError(
            {link}, "this link leads above the sources folder, so outputs would become sources",
            "remove it, or list it under `exclude` in figrender.toml");
    set.folders.push_back(link);
}

std::vector<Source> declared_sources(const Project& project) {
    std::vector<Source> sources;
    for (const SourceKind& kind : project.kinds)
        if (kind.declared_in)
            for (const Source& source : kind.declared_in(project.config))
                sources.emplace_back(source).kind = &kind;
    return sources;
}

} // namespace

Source file_source(const SourceKind& kind, const std::string& path, std::string name,
                   std::vector<std::string> languages) {
    return {.kind = &kind,
            .id = path,
            .path = path,
            .record = path,
            .name = std::move(name),
            .languages = std::move(languages)};
}

Source catalog_source(const Source& original, const std::string& path,
                      const std::string& language) {
    Source source = file_source(*original.kind, path, original.name, {language});
    source.is_named_as_fragment = original.is_named_as_fragment;
    source.original = std::make_shared<const Source>(original);
    return source;
}

SourceSet find_sources(const Project& project) {
    const Config& config = project.config;
    const std::vector<Source> declared = declared_sources(project);
    if (declared.empty() && !project.files.is_folder(config.sources))
        throw SetupError({std::string(config_file_name)},
                         "the sources folder '" + config.sources + "' does not exist",
                         "make it, or point `sources` at your figures");

    SourceSet set{.folders = {config.sources}};
    const auto enter = [&](const std::string& subfolder) {
        if (fs::path(subfolder).filename().string().starts_with('.') ||
            matches_any(config.exclude, config, subfolder))
            return false;
        if (const std::string path = config.sources + '/' + subfolder; project.files.is_link(path))
            add_linked_folder(set, project, path);
        return true;
    };
    std::vector<std::string> catalogs;
    // A source that is a link to nothing must fail, and not vanish.
    for (const std::string& file :
         project.files.list(config.sources, enter, FileTree::BrokenLinks::listed)) {
        if (matches_any(config.exclude, config, file))
            continue;
        const std::string path = (fs::path(config.sources) / file).lexically_normal();
        if (to_lower(path).ends_with(".po"))
            catalogs.push_back(path);
        else
            add_file(set, project, path);
    }
    add_catalogs(set, project, catalogs);
    append(set.sources, declared);
    std::ranges::stable_sort(set.sources, {}, &Source::id);
    return set;
}

Location location_of(const Source& source) {
    return {source.path.empty() ? std::string(config_file_name) : source.path, source.stanza_line};
}

std::string shaping_language(const Source& source, const std::string& language) {
    return source.is_language_neutral && !han_forms_of(language) ? ""
                                                                 : canonical_language(language);
}

bool is_copied(const Config& config, const std::string& path) {
    for (fs::path part = fs::path(path).lexically_relative(config.sources);
         !config.copy.empty() && !part.empty(); part = part.parent_path())
        if (matches_any(config.copy, config, part))
            return true;
    return false;
}

bool is_read_by_generator(const Config& config, const std::string& path) {
    const auto is_input = [&](const std::string& glob) {
        return matches_glob(glob, path) || matches_glob(glob + "/**", path);
    };
    return std::ranges::any_of(config.generators, [&](const GeneratorConfig& generator) {
        return std::ranges::count(paths_in_command(generator, config.languages), path) > 0 ||
               std::ranges::any_of(generator.inputs, is_input);
    });
}

const SourceKind* kind_by_extension(SourceKinds kinds, const std::string& path) {
    for (const SourceKind& kind : kinds)
        if (!extension_among(kind.extensions, path).empty())
            return &kind;
    return nullptr;
}

std::optional<Source> source_at(const Project& project, const std::string& path) {
    const Config& config = project.config;
    for (const SourceKind& kind : project.kinds) {
        const std::string_view of_fragment = extension_among(kind.fragment_extensions, path);
        const std::size_t extension_size =
            extension_among(kind.extensions, path).size() + of_fragment.size();
        if (extension_size == 0 || !kind.takes(config, path))
            continue;
        const std::size_t start = config.sources.size() + 1;
        if (!path.starts_with(config.sources + '/'))
            return std::nullopt;
        Source source = source_named(config, kind, path,
                                     path.substr(start, path.size() - start - extension_size));
        source.is_named_as_fragment = !of_fragment.empty() || is_private(path);
        return source;
    }
    return std::nullopt;
}

std::string catalog_path(const Project& project, const std::string& file,
                         const std::string& language) {
    const auto source = source_at(project, file);
    const std::string stem =
        source ? project.config.sources + '/' + source->name : without_extension(file);
    return fmt::format("{}.{}.po", stem, language);
}

std::vector<std::string> paths_in_command(const GeneratorConfig& generator,
                                          const std::vector<std::string>& languages) {
    std::vector<std::string> paths;
    for (const std::string& argument : generator.command) {
        if (contains(argument, "{out}") || (argument.starts_with('-') && !contains(argument, "=")))
            continue;
        const std::string value =
            argument.substr(argument.starts_with('-') ? argument.find('=') + 1 : 0);
        for (const std::string& language : languages) {
            const fs::path path =
                fs::path(replace_all(value, "{lang}", language)).lexically_normal();
            if (!path.empty())
                paths.push_back(path.string());
        }
    }
    return paths;
}

} // namespace figrender
