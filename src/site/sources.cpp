#include "site/sources.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"

#include <algorithm>

namespace figrender {
namespace {

void add_needs_of(SourceNeeds& needs, const Project& project, const Source& source) try {
    if (!source.original)
        reader_of(source).add_needs(needs, project, source);
} catch (const InputError&) {
    // The first build says what is wrong with the file.
}

} // namespace

std::string infer_sources_folder(const FileTree& tree, SourceKinds kinds,
                                 const std::vector<std::string>& files, const std::string& output) {
    const auto has_extension = [](const fs::path& file, const std::vector<std::string_view>& any) {
        return std::ranges::count(any, to_lower(file.extension().string())) > 0;
    };
    std::vector<std::string_view> extensions;
    for (const SourceKind& kind : kinds)
        if (kind.marks_sources_folder)
            append(extensions, kind.extensions);
    std::optional<fs::path> common;
    for (const fs::path file : files) {
        if (!has_extension(file, extensions))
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
    Project with_graphs = project;
    with_graphs.config.graphviz.render = true;
    for (const std::string& path : set.unread) {
        if (is_script(path))
            needs.scripts.push_back(path);
        needs.graphs += source_at(with_graphs, path) ? 1 : 0;
    }
    for (const auto* sources : {&set.sources, &set.fragments})
        for (const Source& source : *sources)
            add_needs_of(needs, project, source);
    return needs;
}

} // namespace figrender
