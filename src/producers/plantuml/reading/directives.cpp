#include "producers/plantuml/reading/directives.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/reading/remote.hpp"
#include "producers/plantuml/reading/scanner.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

/// The files and URLs that a preprocessor line names, as they are written.
std::vector<std::string> names_in(std::string_view directive) {
    // `!include style.iuml`, where `!2` or `!PART` after the name picks a part of it.
    static const Pattern include(
        R"re(^!(?:include(?:_once|_many|sub|url)?|import)\s+"?([^!"]+))re");
    static const Pattern theme(R"(^!theme\s+(\S+)(?:\s+from\s+(.*?)/?)?$)");
    // `%load_json("data.json")`, or `!$style = "dark.iuml"` for a later `!include $style`.
    static const Pattern file_name(
        R"re((?i)(?:"|^!define\s+\w+\s+(?!"))([^"]+\.(?:[ip]uml|plantuml|pu|wsd|json))(?:"|$))re");
    if (const Match match = include.find(directive))
        return {std::string(trim(match[1]))};
    if (const Match match = theme.find(directive))
        return {(fs::path(match[2]) / "puml-theme-").concat(match[1]).concat(".puml")};
    std::vector<std::string> names;
    for (const Match& match : file_name.find_all(directive))
        names.emplace_back(match[1]);
    return names;
}

/// Where PlantUML looks for `name`, in its order, as paths from the root.
std::vector<fs::path> places_of(const SourceText& file, const std::string& name) {
    const Project& project = file.project;
    if (name.starts_with("http:") || name.starts_with("https:")) {
        try {
            return {map_url(project.config.plantuml.remote, name)};
        } catch (const InputError&) {
            return {}; // The build says how to map it.
        }
    }
    const fs::path folder = project.files.resolve(fs::path(file.path).parent_path());
    std::vector<fs::path> places{
        (folder / name).lexically_normal().lexically_relative(project.root())};
    for (const std::string& other : project.config.plantuml.include_path)
        places.push_back((fs::path(other) / name).lexically_normal());
    return places;
}

/// For a name such as `$dir/labels_$lang.iuml`. Empty if nothing of the file's name is written.
std::string glob_for(const std::string& name) {
    static const Pattern variable(R"([$%]\w+(?:\([^()]*\))?)");
    const fs::path computed = variable.replace_in(name, [](const Match&) { return "*"; });
    return trim(computed.stem().string(), "*").empty() ? "" : "**/" + computed.filename().string();
}

} // namespace

std::vector<std::string> included_url_folders(std::string_view source) {
    std::vector<std::string> folders;
    for (const std::string_view line : split(source, '\n')) {
        const auto parts = words(line, " \t\"=?");
        const auto url = std::ranges::find_if(parts, [](std::string_view part) {
            return part.starts_with("https://") || part.starts_with("http://");
        });
        if (url == parts.end())
            continue;
        const std::string_view name = parts[0] == "!define" ? parts[1] : parts[0].substr(1);
        const auto is_included_by = [&](const char* directive) {
            return contains(source, directive + std::string(name));
        };
        if (parts[0].starts_with("!include"))
            folders.emplace_back(url->substr(0, url->rfind('/') + 1));
        else if (parts[0] == "!theme" ||
                 (parts[0].starts_with('!') &&
                  (is_included_by("!include ") || is_included_by("!includeurl "))))
            folders.push_back(std::string(trim(*url, "/")) + '/');
    }
    return folders;
}

Includes includes_of(const SourceText& file) {
    Includes found{.files = file.project.config.plantuml.preamble};
    const auto is_there = [&](const fs::path& path) { return file.project.files.is_file(path); };
    const std::string code = without_comments(file.text);
    for (const std::string_view line : split(code, '\n')) {
        if (!trim(line).starts_with('!'))
            continue;
        for (const std::string& name : names_in(trim(line))) {
            const std::vector<fs::path> places = places_of(file, name);
            const bool is_in_jar = name.starts_with('<') ||
                                   (!places.empty() && places.front().string().starts_with('<'));
            if (const auto place = std::ranges::find_if(places, is_there); place != places.end())
                found.files.push_back(*place);
            else if (std::string glob = glob_for(name); !is_in_jar && !glob.empty())
                found.globs.push_back(std::move(glob));
        }
    }
    return found;
}

} // namespace figrender::plantuml
