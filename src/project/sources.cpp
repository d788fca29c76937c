#include "project/sources.hpp"

#include "base/glob.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/language.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace figrender {
namespace {

const std::map<std::string, std::string> interpreters{
    {".py", "python3"}, {".js", "node"}, {".mjs", "node"},  {".cjs", "node"},
    {".ts", "node"},    {".sh", "sh"},   {".bash", "bash"}, {".rb", "ruby"},
    {".pl", "perl"},    {".lua", "lua"}, {".r", "Rscript"}, {".jl", "julia"}};

std::string extension_of(const std::string& path) {
    return to_lower(fs::path(path).extension().string());
}

std::string without_extension(const std::string& path) {
    return fs::path(path).replace_extension().string();
}

bool is_private(const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    return name.starts_with('_') || name.starts_with('.');
}

/// As in .gitignore, a glob with no slash matches a name at any depth, and a folder takes its
/// contents with it. One with a slash may start at the root or at `sources`.
bool is_excluded(const Config& config, const std::string& below_sources) {
    return std::any_of(config.exclude.begin(), config.exclude.end(), [&](const std::string& glob) {
        return matches_glob(
                   glob, (fs::path(config.sources) / below_sources).lexically_normal().string()) ||
               matches_glob(contains(glob, "/") ? glob : "**/" + glob, below_sources);
    });
}

bool is_claimed_by_generator(const Config& config, const std::string& path) {
    return std::any_of(config.generators.begin(), config.generators.end(),
                       [&](const GeneratorConfig& generator) {
                           const auto named = paths_in_command(generator, config.languages);
                           return std::count(named.begin(), named.end(), path) > 0 ||
                                  std::any_of(generator.inputs.begin(), generator.inputs.end(),
                                              [&](const std::string& glob) {
                                                  return matches_glob(glob, path) ||
                                                         matches_glob(glob + "/**", path);
                                              });
                       });
}

void add_single_language_source(SourceSet& set, const Config& config, SourceKind kind,
                                const std::string& path, const std::string& stem) {
    const std::string extension = fs::path(stem).extension().string();
    const std::string suffix = extension.substr(extension.empty() ? 0 : 1);
    if (const auto language = listed_language(config.languages, suffix)) {
        set.sources.push_back({kind, path, without_extension(stem), {*language}});
        return;
    }
    if (looks_like_language(suffix))
        set.warnings.push_back(
            {Severity::warning,
             {path},
             fmt::format("'{}' looks like a language, but `languages` does not list it", suffix),
             fmt::format("add it to `languages` in figrender.toml (now: {}), or rename the file",
                         join(config.languages, ", "))});
    set.sources.push_back({kind, path, stem, {""}});
}

void add_file(SourceSet& set, const Config& config, const std::string& below_sources) {
    const std::string path = (fs::path(config.sources) / below_sources).lexically_normal().string();
    const std::string extension = extension_of(path);
    const std::string stem = without_extension(below_sources);
    const bool is_plantuml = is_one_of(extension, {".puml", ".plantuml", ".pu", ".wsd"});
    const bool is_spec =
        is_one_of(extension, {".yaml", ".yml", ".json"}) && extension_of(stem) == ".fig";

    if (extension == ".iuml" || (is_plantuml && is_private(path))) {
        set.fragments.push_back(path);
    } else if (is_private(path)) {
        return;
    } else if ((is_plantuml || is_spec || extension == ".svg") && find_invalid_utf8(path)) {
        throw SetupError({repair_utf8(path)}, "this file's name is not UTF-8", "rename it");
    } else if (is_plantuml || extension == ".svg") {
        add_single_language_source(
            set, config, is_plantuml ? SourceKind::plantuml : SourceKind::drawn, path, stem);
    } else if (is_spec) {
        set.sources.push_back({SourceKind::spec, path, without_extension(stem), config.languages});
    } else if (interpreters.contains(extension) && !is_claimed_by_generator(config, path)) {
        set.scripts.push_back(path);
        set.warnings.push_back({Severity::warning,
                                {path},
                                "no generator runs this script, so its figure is not being checked",
                                "list it under `exclude`, or add to figrender.toml:\n" +
                                    generator_stanza(config, path)});
    }
}

} // namespace

SourceSet find_sources(const Project& project) {
    const Config& config = project.config;
    const fs::path folder = project.root / config.sources;
    if (std::error_code error; config.generators.empty() && !fs::is_directory(folder, error))
        throw SetupError({std::string(config_file_name)},
                         "the sources folder '" + config.sources + "' does not exist",
                         "make it, or point `sources` at your figures");

    SourceSet set;
    const auto enter = [&](const std::string& subfolder) {
        return !fs::path(subfolder).filename().string().starts_with('.') &&
               !is_excluded(config, subfolder);
    };
    for (const std::string& file : list_files(folder, enter))
        if (!is_excluded(config, file))
            add_file(set, config, file);
    for (const GeneratorConfig& generator : config.generators)
        set.sources.push_back({SourceKind::generator, "generator:" + generator.name, generator.name,
                               config.languages, generator});
    std::stable_sort(set.sources.begin(), set.sources.end(),
                     [](const Source& a, const Source& b) { return a.path < b.path; });
    return set;
}

Location location_of(const Source& source) {
    if (source.generator)
        return {std::string(config_file_name), source.generator->line};
    return {source.path};
}

std::string shaping_language(const Config& config, const std::string& language) {
    if (language.empty() && !han_forms_of(config.languages.front()))
        return {};
    return canonical_language(language.empty() ? config.languages.front() : language);
}

std::string generator_stanza(const Config& config, const std::string& script) {
    const auto interpreter = interpreters.find(extension_of(script));
    return fmt::format(
        "[[generator]]\nname = {}\ncommand = [{}{}, \"{{lang}}\", \"{{out}}\"]",
        quote_string(without_extension(fs::path(script).lexically_relative(config.sources))),
        interpreter == interpreters.end() ? "" : quote_string(interpreter->second) + ", ",
        quote_string(script));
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
            if (!path.empty() && path.is_relative() && *path.begin() != "..")
                paths.push_back(path.string());
        }
    }
    return paths;
}

} // namespace figrender
