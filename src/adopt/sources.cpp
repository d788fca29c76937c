#include "adopt/sources.hpp"

#include "adopt/picture_places.hpp"
#include "adopt/plan.hpp"
#include "base/strings.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"

#include <algorithm>

namespace figrender {
namespace {

void add_needs_of(SourceNeeds& needs, const Project& project, const Source& source) try {
    if (!source.original && !source.is_kept)
        reader_of(source).add_needs(needs, project, source);
} catch (const InputError&) {
    // The first build says what is wrong with the file.
}

} // namespace

std::vector<std::string> sure_sources(SourceKinds kinds, std::vector<std::string> files) {
    std::erase_if(files, [&](const std::string& file) {
        const SourceKind* const kind = kind_by_extension(kinds, file);
        return !kind || !kind->marks_sources_folder;
    });
    return files;
}

std::string infer_sources_folder(const FileTree& tree, SourceKinds kinds,
                                 const std::vector<std::string>& files, const std::string& output) {
    const std::vector<std::string> sources = sure_sources(kinds, files);
    const fs::path common = common_folder(sources);
    if (tree.is_folder(Config().sources) || common.empty())
        return Config().sources;
    const bool has_pages = std::ranges::any_of(files, [&](const fs::path& file) {
        return is_within(file, common) &&
               is_one_of(to_lower(file.extension().string()), {".md", ".rst"}) &&
               file.stem() != "README";
    });
    const Config config{.sources = common, .output = output};
    const SourceFolders folders(config);
    const bool holds_outputs = std::ranges::any_of(sources, [&](const std::string& file) {
        const SourceFolder& folder = *folders.around(file);
        return folder.holds(folder.naming.path_of({folder.below(file), config.languages.front()}));
    });
    return has_pages || holds_outputs || output_pattern_problem(config, output) ? Config().sources
                                                                                : config.sources;
}

SourceNeeds find_source_needs(const Project& project) {
    const SourceSet set = sources_so_far(project);
    SourceNeeds needs{.sources = set.sources.size()};
    const SourceFolders folders(project.config);
    for (const std::string& path : set.unread) {
        if (!folders.is_dedicated(path))
            continue;
        if (is_script(path)) {
            needs.scripts.push_back(path);
        } else if (const SourceKind* const kind = kind_by_extension(project.kinds, path)) {
            needs.opt_ins.insert(kind);
            ++needs.sources;
        }
    }
    for (const auto* sources : {&set.sources, &set.fragments})
        for (const Source& source : *sources)
            add_needs_of(needs, project, source);
    return needs;
}

} // namespace figrender
