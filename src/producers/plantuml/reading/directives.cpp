#include "producers/plantuml/reading/directives.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/reading/remote.hpp"
#include "producers/plantuml/reading/scanner.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

std::vector<std::string> directives_of(std::string_view source) {
    const std::string code = without_comments(source);
    std::vector<std::string> directives;
    for (const std::string_view line : split(code, '\n'))
        if (trim(line).starts_with('!'))
            directives.emplace_back(trim(line));
    return directives;
}

bool is_url(std::string_view name) {
    return name.starts_with("http:") || name.starts_with("https:");
}

/// The files and URLs that a preprocessor line names, as they are written.
std::vector<std::string> names_in(std::string_view directive) {
    // `!include style.iuml`, where `!2` or `!PART` after the name picks a part of it.
    static const Pattern include(
        R"re(^!(?:include(?:_once|_many|sub|url)?|import)\s+"?([^!"]+))re");
    static const Pattern theme(R"(^!theme\s+(\S+)(?:\s+from\s+(.*?)/?)?$)");
    // `%load_json("data.json")`, or `!$style = "dark.iuml"` for a later `!include $style`.
    static const Pattern file_name(
        R"re((?i)(?:["']|^!define\s+\w+\s+)([^"']+\.(?:[ip]uml|plantuml|pu|wsd|json))(?:["']|$))re");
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
    if (is_url(name)) {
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
    // `!$c4 = "https://…"` or `!define C4 https://…`, for a later `!include $c4/C4.puml`.
    static const Pattern definition(
        R"re(^!(?:define\s+(\w+)\s+|(\$?\w+)\s*\??=\s*)["']?(https?://[^\s"']+))re");
    static const Pattern variable(R"(^\$?\w+)");
    std::map<std::string, std::string, std::less<>> urls;
    std::vector<std::string> names;
    for (const std::string& directive : directives_of(source)) {
        if (const Match match = definition.find(directive))
            urls.emplace(match.first_group(), match[3]);
        else
            append(names, names_in(directive));
    }
    std::vector<std::string> folders;
    for (std::string& name : names) {
        if (const auto url = urls.find(variable.find(name)[0]); url != urls.end())
            name = name == url->first ? url->second : std::string(trim(url->second, "/")) + '/';
        if (is_url(name))
            folders.push_back(name.substr(0, name.rfind('/') + 1));
    }
    return folders;
}

Includes includes_of(const SourceText& file) {
    Includes found{.files = file.project.config.plantuml.preamble};
    const auto is_there = [&](const fs::path& path) { return file.project.files.is_file(path); };
    for (const std::string& directive : directives_of(file.text)) {
        for (const std::string& name : names_in(directive)) {
            const std::vector<fs::path> places = places_of(file, name);
            const bool is_in_jar = name.starts_with('<') ||
                                   (!places.empty() && places.front().string().starts_with('<'));
            if (const auto place = std::ranges::find_if(places, is_there); place != places.end())
                found.files.push_back(*place);
            else if (is_in_jar)
                continue;
            else if (std::string glob = glob_for(name); !glob.empty())
                found.globs.push_back(std::move(glob));
            else
                found.may_be_any_file = true;
        }
    }
    return found;
}

} // namespace figrender::plantuml
