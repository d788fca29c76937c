#include "cli/project_files.hpp"

namespace figrender {

bool ProjectFiles::has(const fs::path& path) const {
    std::call_once(is_gathered_, [this] { gather(); });
    const fs::path place = project_.files.resolve(path);
    if (recorded_.contains(place))
        return true;
    if (!has_unbuilt_ || !is_within(place, project_.root()))
        return false;
    // Only a build finds all that a figure reads, so any file among the sources may be an input.
    const std::string name = display_path(project_.root(), place);
    return !unbuilt_.includers_of(name).empty() ||
           SourceFolders(project_.config).is_dedicated(name);
}

void ProjectFiles::gather() const {
    for (const Figure& figure : survey_.figures) {
        if (!figure.source.path.empty())
            recorded_.insert(project_.files.resolve(figure.source.path));
        if (figure.record)
            for (const auto& [input, state] : figure.record->inputs.files)
                recorded_.insert(project_.files.resolve(input));
        if (figure.stale) {
            unbuilt_.add(figure.source);
            has_unbuilt_ = true;
        }
    }
}

} // namespace figrender
