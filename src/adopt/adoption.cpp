#include "adopt/adoption.hpp"

#include "adopt/sources.hpp"
#include "project/marker.hpp"

#include <algorithm>

namespace figrender {
namespace {

/// A folder of PlantUML files is only taken for `sources` if the pages bear that out, or show
/// nothing yet.
void keep_sources_if_shown(Project& project, const Shown& shown) {
    const auto pictures = sources_by_picture(project, sources_so_far(project));
    if (!shown.pictures.empty() &&
        std::ranges::none_of(pictures, [&](const auto& entry) { return shown.has(entry.first); }) &&
        project.config.sources != Config().sources) {
        project.config.sources = Config().sources;
        project.config.graphviz.render = false;
    }
}

/// New figures then go where most of the site's are.
void follow_largest_folder(Config& config, const Shown& shown) {
    const FolderConfig largest =
        std::ranges::max(config.folders, {}, [&](const FolderConfig& folder) {
            return std::ranges::count_if(shown.pictures, [&](const auto& picture) {
                return is_within(picture.first, folder.sources);
            });
        });
    if (largest.outputs.empty())
        config.output = largest.output;
}

bool has_dedicated_sources(const Project& project) {
    const SourceFolders folders(project.config);
    const SourceSet set = sources_so_far(project);
    const auto is_dedicated = [&](const std::string& path) { return folders.is_dedicated(path); };
    return std::ranges::any_of(set.sources, is_dedicated, &Source::path) ||
           std::ranges::any_of(set.unread, is_dedicated);
}

std::vector<std::string> untouched_svgs(const Project& project, const Plan& plan,
                                        const std::vector<std::string>& files) {
    const auto sources = sources_by_picture(project, sources_so_far(project));
    std::vector<std::string> svgs;
    for (const std::string& file : files) {
        if (!file.ends_with(".svg") || plan.of_scripts.contains(file) ||
            project.files.resolve(file) != project.root() / file)
            continue;
        const std::string bytes = project.files.read(file).value_or("");
        const auto source = sources.find(file);
        if (!is_generated(bytes) &&
            (source == sources.end() || source->second.is_kept || !is_from_plantuml(bytes)))
            svgs.push_back(file);
    }
    return svgs;
}

} // namespace

Adoption adopt(Project project, bool is_new, const std::vector<Site>& sites,
               const std::vector<std::string>& files) {
    Adoption adoption{.shown = find_shown(project, sites, files)};
    const Shown& shown = adoption.shown;
    const PicturePlaces places(project, sites, shown, files);
    if (is_new) {
        project.config.graphviz.render = !find_source_needs(project).opt_ins.empty();
        keep_sources_if_shown(project, shown);
    }
    adoption.plan = plan_adoption(project, shown, places, files);
    if (is_new) {
        project.config = with_plan(project.config, adoption.plan);
        if (!project.config.folders.empty() && !has_dedicated_sources(project))
            follow_largest_folder(project.config, shown);
    }
    adoption.proposals = propose_generators(project, shown, places, files);
    adoption.coverage = judge_coverage(project, shown, places, adoption.plan, files);
    adoption.drawings = untouched_svgs(project, adoption.plan, files);
    adoption.config = std::move(project.config);
    return adoption;
}

} // namespace figrender
