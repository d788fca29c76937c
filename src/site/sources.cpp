#include "site/sources.hpp"

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"
#include "syntax/bundled_libraries.hpp"
#include "syntax/directives.hpp"

#include <algorithm>

namespace figrender {
namespace {

void add_remote(SourceNeeds& needs, const Config& config, const std::string& folder) {
    for (const auto& [prefix, target] : config.plantuml.remote)
        if (folder.starts_with(prefix))
            return;
    if (const auto bundled = syntax::bundled_library_for(folder))
        needs.known_remotes[bundled->prefix] = bundled->target;
    else
        needs.unknown_remotes.insert(folder);
}

void add_needs_of(SourceNeeds& needs, const Project& project, const std::string& path) try {
    const std::string bytes = project.files.read(path).value_or("");
    for (const std::string& folder :
         syntax::included_url_folders(decode_text(bytes, path, "gb18030")))
        add_remote(needs, project.config, folder);
    needs.has_gbk |= !declares_unicode(bytes) && find_invalid_utf8(bytes);
} catch (const InputError&) {
    // The first build says what is wrong with the file.
}

} // namespace

std::string infer_sources_folder(const FileTree& tree, const std::vector<std::string>& files,
                                 const std::string& output) {
    const auto has_extension = [](const fs::path& file, const std::vector<std::string_view>& any) {
        return std::ranges::count(any, to_lower(file.extension().string())) > 0;
    };
    std::optional<fs::path> common;
    for (const fs::path file : files) {
        if (!has_extension(file, source_kind("plantuml").extensions) &&
            !has_extension(file, source_kind("graphviz").extensions))
            continue;
        common = common.value_or(file.parent_path());
        while (!common->empty() && !is_within(file, *common))
            common = common->parent_path();
    }
    if (tree.is_folder(Config().sources) || !common || common->empty())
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
    SourceNeeds needs{.sources = set.sources.size()};
    Config with_graphs = project.config;
    with_graphs.renders_graphviz = true;
    for (const std::string& path : set.unread) {
        if (is_script(path))
            needs.scripts.push_back(path);
        needs.graphs += source_at(with_graphs, path) ? 1 : 0;
    }
    for (const Source& source : set.sources)
        if (source.is("plantuml") && !source.original)
            add_needs_of(needs, project, source.path);
    for (const Source& fragment : set.fragments)
        add_needs_of(needs, project, fragment.path);
    return needs;
}

} // namespace figrender
