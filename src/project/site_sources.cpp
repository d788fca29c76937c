#include "project/site_sources.hpp"

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/bundled_libraries.hpp"
#include "project/outputs.hpp"

#include <algorithm>

namespace figrender {
namespace {

/// The folders that `text` includes from by URL, directly or through a name for the URL.
std::vector<std::string> included_url_folders(std::string_view text) {
    std::vector<std::string> folders;
    for (const std::string_view line : split(text, '\n')) {
        const auto parts = words(line, " \t\"=?");
        const auto url = std::ranges::find_if(parts, [](std::string_view part) {
            return part.starts_with("https://") || part.starts_with("http://");
        });
        if (url == parts.end())
            continue;
        const std::string_view name = parts[0] == "!define" ? parts[1] : parts[0].substr(1);
        const auto is_included_by = [&](const char* directive) {
            return contains(text, directive + std::string(name));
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

void add_remote(SourceNeeds& needs, const Config& config, const std::string& folder) {
    for (const auto& [prefix, target] : config.plantuml.remote)
        if (folder.starts_with(prefix))
            return;
    if (const auto bundled = bundled_library_for(folder))
        needs.known_remotes[bundled->prefix] = bundled->target;
    else
        needs.unknown_remotes.insert(folder);
}

void add_needs_of(SourceNeeds& needs, const Project& project, const std::string& path) try {
    const std::string bytes = read_file(project.root / path).value_or("");
    for (const std::string& folder : included_url_folders(decode_text(bytes, path, "gb18030")))
        add_remote(needs, project.config, folder);
    needs.has_gbk |= !declares_unicode(bytes) && find_invalid_utf8(bytes);
} catch (const InputError&) {
    // The first build says what is wrong with the file.
}

} // namespace

std::string infer_sources_folder(const fs::path& root, const std::vector<std::string>& files,
                                 const std::string& output) {
    const auto has_extension = [](const fs::path& file,
                                  std::initializer_list<std::string_view> any) {
        return is_one_of(to_lower(file.extension().string()), any);
    };
    std::optional<fs::path> common;
    for (const fs::path file : files) {
        if (!has_extension(file, {".puml", ".plantuml", ".pu", ".wsd"}))
            continue;
        common = common.value_or(file.parent_path());
        while (!common->empty() && !is_within(file, *common))
            common = common->parent_path();
    }
    std::error_code ignored;
    if (fs::is_directory(root / Config().sources, ignored) || !common || common->empty())
        return Config().sources;
    const bool has_pages = std::ranges::any_of(files, [&](const fs::path& file) {
        return is_within(file, *common) && has_extension(file, {".md", ".rst"}) &&
               file.stem() != "README";
    });
    const Config config{.sources = *common, .output = output};
    return has_pages || output_pattern_problem(config) ? Config().sources : config.sources;
}

SourceNeeds find_source_needs(const Project& project) {
    const SourceSet set = find_sources(project);
    SourceNeeds needs{.sources = set.sources.size(), .scripts = set.scripts};
    for (const Source& source : set.sources)
        if (source.kind == SourceKind::plantuml)
            add_needs_of(needs, project, source.path);
    for (const std::string& fragment : set.fragments)
        add_needs_of(needs, project, fragment);
    return needs;
}

} // namespace figrender
