#include "project/sources.hpp"

#include "base/glob.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// The one of `extensions` that `path` ends with, in any letter case; empty if there is none.
std::string_view extension_among(const std::vector<std::string_view>& extensions,
                                 const std::string& path) {
    const std::string name = to_lower(fs::path(path).filename().string());
    for (const std::string_view extension : extensions)
        if (name.ends_with(extension) && name != extension)
            return extension;
    return {};
}

/// Takes the language off the end of `stem`, if there is one after `separator`.
std::optional<std::string> take_language(const Config& config, std::string& stem, char separator) {
    const std::size_t name = stem.rfind('/') + 1;
    for (std::size_t at = name; (at = stem.find(separator, at + 1)) != std::string::npos;) {
        if (auto language = listed_language(config.languages, stem.substr(at + 1))) {
            stem.resize(at);
            return language;
        }
    }
    return std::nullopt;
}

Source source_named(const Config& config, const SourceKind& kind, const SourceFolder& folder,
                    const std::string& path, std::string stem) {
    auto suffix = kind.has_all_languages ? std::nullopt : take_language(config, stem, '.');
    // Where outputs are named call_zh.svg, a drawing with such a name is a twin.
    if (!suffix && folder.kind == SourceFolder::Kind::shared && path.ends_with(".svg") &&
        (contains(folder.naming.pattern, "{_lang}") || contains(folder.naming.pattern, "_{lang}")))
        suffix = take_language(config, stem, '_');
    const auto listed = std::ranges::find_if(folder.files_in, [&](const auto& entry) {
        return matches_any(entry.second, folder,
                           folder.below(stem) + fs::path(path).extension().string());
    });
    const bool is_listed = listed != folder.files_in.end();
    const std::string language = suffix.value_or(is_listed ? listed->first : folder.language);
    Source source = file_source(kind, path, folder.naming.prefix + folder.below(stem),
                                kind.has_all_languages ? config.languages
                                : language.empty()     ? std::vector{folder.naming.plain_language}
                                                       : std::vector{language});
    source.naming = folder.naming;
    if (is_listed && folder.lies_at_output(listed->first))
        source.naming.plain_language = listed->first;
    source.stem = std::move(stem);
    source.has_all_languages = kind.has_all_languages;
    source.has_language_suffix = suffix.has_value();
    source.is_language_neutral = !kind.has_all_languages && language.empty();
    return source;
}

bool lies_at_own_output(const FileTree& files, const Source& source) {
    const fs::path own = source.path;
    const fs::path output = source.naming.path_of({source.name, source.languages.front()});
    return own == output ||
           (own.filename() == output.filename() &&
            files.resolve(own.parent_path()) == files.resolve(output.parent_path()));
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
    source.naming = original.naming;
    source.stem = original.stem;
    source.is_named_as_fragment = original.is_named_as_fragment;
    source.original = std::make_shared<const Source>(original);
    return source;
}

Source shared_catalog_source(const Config& config, const Source& original,
                             const std::string& language) {
    Source source = catalog_source(original, config.catalog_in(language), language);
    source.id = source.record = fmt::format(
        "{}{}@{}", original.id, original.figure.empty() ? "" : '/' + original.figure, language);
    source.is_from_shared_catalog = true;
    return source;
}

Source one_figure_of(Source source, const std::string& figure) {
    const std::size_t old_size =
        source.figure.empty() ? 1 : source.figure.size(); // Or that of the *.
    for (std::string* text : {&source.name, &source.stem})
        text->replace(text->size() - old_size, old_size, figure);
    source.draws_several = false;
    source.figure = figure;
    return source;
}

Location location_of(const Source& source) {
    if (source.is_from_shared_catalog)
        return location_of(*source.original);
    return {source.path.empty() ? std::string(config_file_name) : source.path, source.stanza_line};
}

Diagnostics pointing_at_files(Diagnostics diagnostics, const Source& source) {
    for (Diagnostic& diagnostic : diagnostics) {
        std::erase_if(diagnostic.included_from,
                      [](const Location& place) { return place.path == written_text_name; });
        if (diagnostic.location.path == written_text_name)
            diagnostic.source_line.clear();
        if (is_one_of(diagnostic.location.path, {"", written_text_name}) && !diagnostic.is_setup)
            diagnostic.location = location_of(source);
    }
    return diagnostics;
}

std::string shaping_language(const Source& source, const std::string& language) {
    return source.is_language_neutral && !han_forms_of(language) ? ""
                                                                 : canonical_language(language);
}

bool has_private_name(const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    return name.starts_with('_') || name.starts_with('.');
}

// As in .gitignore, a glob with no slash matches a name at any depth. One with a slash may start at
// the root or at the folder.
bool matches_any(const std::vector<std::string>& globs, const SourceFolder& folder,
                 const std::string& below) {
    return std::ranges::any_of(globs, [&](const std::string& glob) {
        return matches_glob(glob, folder.from_root(below)) ||
               matches_glob(contains(glob, "/") ? glob : "**/" + glob, below);
    });
}

bool is_copied(const Config& config, const std::string& path) {
    if (config.copy.empty())
        return false;
    const SourceFolders folders(config);
    const SourceFolder* const folder = folders.around(path);
    for (fs::path part = folder ? folder->below(path) : ""; !part.empty();
         part = part.parent_path())
        if (matches_any(config.copy, *folder, part))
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

std::optional<Source> source_in(const Project& project, const SourceFolder& folder,
                                const std::string& path) {
    const Config& config = project.config;
    for (const SourceKind& kind : project.kinds) {
        if (const auto own =
                kind.takes_by_glob ? kind.takes_by_glob(config, path, folder) : std::nullopt) {
            Source source =
                source_named(config, kind, *own, path, fs::path(path).replace_extension());
            source.is_named_as_fragment = has_private_name(path);
            return source;
        }
        const std::string_view of_fragment = extension_among(kind.fragment_extensions, path);
        const std::size_t extension_size =
            extension_among(kind.extensions, path).size() + of_fragment.size();
        if (extension_size == 0 || folder.kind == SourceFolder::Kind::of_each ||
            !kind.takes(config, path))
            continue;
        Source source =
            source_named(config, kind, folder, path, path.substr(0, path.size() - extension_size));
        source.is_named_as_fragment = !of_fragment.empty() || has_private_name(path);
        source.is_kept =
            folder.kind == SourceFolder::Kind::shared && lies_at_own_output(project.files, source);
        if (source.is_kept)
            source.record.clear();
        return source;
    }
    return std::nullopt;
}

std::optional<Source> source_at(const Project& project, const std::string& path) {
    const SourceFolders folders(project.config);
    const SourceFolder* const folder = folders.around(path);
    return folder && path != written_text_name ? source_in(project, *folder, path) : std::nullopt;
}

std::string catalog_path(const Source& source, const std::string& language) {
    return fmt::format("{}.{}.po", source.stem, language);
}

std::string catalog_path(const Project& project, const std::string& file,
                         const std::string& language) {
    return catalog_path(
        source_at(project, file).value_or(Source{.stem = fs::path(file).replace_extension()}),
        language);
}

std::vector<std::string> paths_in_command(const GeneratorConfig& generator,
                                          const std::vector<std::string>& languages) {
    std::vector<std::string> paths;
    for (const std::string& argument : generator.command) {
        if (contains(argument, "{out}") || contains(argument, "{out_dir}") ||
            contains(argument, "{in}") || (argument.starts_with('-') && !contains(argument, "=")))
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
