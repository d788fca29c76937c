#include "project/folders.hpp"

#include "base/containers.hpp"
#include "base/file.hpp"
#include "base/glob.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

const std::string& Naming::pattern_for(const std::string& language) const {
    const auto own = patterns.find(language);
    return own == patterns.end() ? pattern : own->second;
}

std::string Naming::path_of(const OutputId& id) const {
    const bool is_plain = id.language == plain_language;
    const fs::path figure(id.figure.substr(prefix.size()));
    const std::string name = figure.filename().string() +
                             (id.page > 1 ? fmt::format("-{}", id.page) : "") +
                             (id.theme == Theme::dark ? ".dark" : "");
    const std::string path =
        fill_in(pattern_for(id.language), {{"{dir}", figure.parent_path().string()},
                                           {"{name}", name},
                                           {"{lang}", id.language},
                                           {"{.lang}", is_plain ? "" : '.' + id.language},
                                           {"{_lang}", is_plain ? "" : '_' + id.language}});
    return fs::path(path).relative_path().lexically_normal().string();
}

bool SourceFolder::holds(std::string_view file) const {
    if (path == ".")
        return !file.starts_with('/') && !file.starts_with("../");
    return file.starts_with(path) && (file.size() == path.size() || file[path.size()] == '/');
}

bool SourceFolder::lies_at_output(const std::string& of_drawing) const {
    return Naming{naming.pattern, of_drawing}.path_of({"dir/name", of_drawing}) ==
           from_root("dir/name.svg");
}

bool SourceFolder::is_searched(const Config& config, const std::string& subfolder) const {
    const std::string name = fs::path(subfolder).filename();
    if (name.starts_with('.') || kind == Kind::dedicated)
        return !name.starts_with('.');
    const auto looks_there = [&](const GeneratorConfig& generator) {
        return glob_reaches_into(generator.each, subfolder);
    };
    return name != "node_modules" && subfolder != lock_folder_name &&
           (kind == Kind::shared || std::ranges::any_of(config.generators, looks_there));
}

std::string SourceFolder::below(std::string_view file) const {
    return std::string(path == "." ? file : file.substr(std::min(path.size() + 1, file.size())));
}

std::string SourceFolder::from_root(std::string_view below) const {
    return (path == "." ? "" : path + '/') + std::string(below);
}

SourceFolders::SourceFolders(const Config& config) {
    using enum SourceFolder::Kind;
    for (const FolderConfig& folder : config.folders)
        folders_.push_back({shared, folder.sources, folder.language,
                            naming_for(config, folder.output, folder.outputs), folder.line,
                            folder.files_in});
    const Naming usual = naming_for(config, config.output);
    if (std::ranges::count(folders_, config.sources, &SourceFolder::path) == 0)
        folders_.push_back({dedicated, config.sources, "", usual});
    for (const GeneratorConfig& generator : config.generators)
        if (const std::string base = fixed_folder_of(generator.each);
            !generator.each.empty() && !around(base))
            folders_.push_back({of_each, base, "", usual, generator.line});
    std::ranges::stable_sort(folders_, std::greater(), [](const SourceFolder& folder) {
        return folder.path == "." ? 0 : folder.path.size();
    });
}

const SourceFolder* SourceFolders::around(std::string_view path) const {
    const auto found = std::ranges::find_if(
        folders_, [&](const SourceFolder& folder) { return folder.holds(path); });
    return found == folders_.end() ? nullptr : &*found;
}

bool SourceFolders::is_dedicated(std::string_view path) const {
    const SourceFolder* const folder = around(path);
    return folder && folder->kind == SourceFolder::Kind::dedicated;
}

Naming naming_for(const Config& config, const std::string& pattern,
                  const std::map<std::string, std::string>& patterns) {
    Naming naming{
        .pattern = pattern, .plain_language = config.languages.front(), .patterns = patterns};
    for (const FolderConfig& folder : config.folders) {
        if (folder.output != pattern || folder.outputs != patterns)
            continue;

        const SourceFolder own{.path = folder.sources, .naming = {pattern}};
        if (!folder.language.empty() && own.lies_at_output(folder.language))
            naming.plain_language = folder.language;
        if (naming.prefix.empty() && (pattern != config.output || !patterns.empty()))
            naming.prefix = own.from_root("");
    }
    return naming;
}

std::vector<std::string> output_folders(const Config& config) {
    std::vector<std::string> patterns{config.output};
    for (const FolderConfig& folder : config.folders) {
        patterns.push_back(folder.output);
        for (const auto& [language, pattern] : folder.outputs)
            patterns.push_back(pattern);
    }
    for (const GeneratorConfig& generator : config.generators)
        if (!generator.output.empty())
            patterns.push_back(generator.output);
    return transformed(patterns, [](const std::string& pattern) {
        const fs::path folder = fs::path(pattern.substr(0, pattern.find('{'))).parent_path();
        return folder.empty() ? "." : folder.string();
    });
}

std::optional<Diagnostic> output_pattern_problem(const Config& config, const std::string& pattern) {
    const auto problem = [](std::string message, std::string hint) {
        return Diagnostic{.message = std::move(message), .hint = std::move(hint)};
    };
    const std::string example = "the default is " + quote_string(Config().output);
    const std::string sample =
        Naming{pattern, config.languages.front()}.path_of({"dir/name", config.languages.front()});
    if (const std::size_t brace = sample.find('{'); brace != std::string::npos) {
        const std::string unknown = sample.substr(brace, sample.find('}', brace) - brace + 1);
        return problem("has the unknown placeholder " + unknown,
                       suggest(unknown, {"{dir}", "{name}", "{lang}", "{.lang}", "{_lang}"}));
    }
    if (!contains(pattern, "{name}"))
        return problem("must contain {name}", example);
    if (!to_lower(pattern).ends_with(".svg"))
        return problem("must end in .svg", "for PNG or PDF, use `figrender export`");
    if (config.languages.size() > 1 && !contains(pattern, "lang}"))
        return problem(
            "must contain {lang}, {.lang} or {_lang}, or the languages would share a file",
            example);
    if (SourceFolders(config).is_dedicated(sample))
        return problem("would put outputs inside the sources folder",
                       "keep the two folders apart, or give the sources a [[folder]], in which "
                       "outputs may lie");
    if (is_within(sample, lock_folder_name))
        return problem("would put outputs inside figrender.lock", example);
    return std::nullopt;
}

} // namespace figrender
