#include "project/project.hpp"

#include "project/sources.hpp"

#include <algorithm>

namespace figrender {

std::optional<fs::path> find_project_root(const FileTree& start) {
    std::optional<fs::path> with_figures;
    for (fs::path folder = start.root();; folder = folder.parent_path()) {
        if (start.is_file(folder / config_file_name))
            return folder;
        if (!with_figures && start.is_folder(folder / Config().sources))
            with_figures = folder;
        if (folder == folder.parent_path())
            return with_figures;
    }
}

Project open_project(const FileTree& start, SourceKinds kinds) {
    const auto root = find_project_root(start);
    if (!root)
        throw SetupError({},
                         "no project here: found neither figrender.toml nor a figures folder in " +
                             start.root().string() + " or above",
                         "put sources such as call.en.puml in figures/, or run `figrender init`");
    try {
        const FileTree files = start.from(*root);
        return {files, kinds, parse_config(files.read(config_file_name).value_or(""))};
    } catch (const InputError& error) {
        throw SetupError(error.diagnostic());
    }
}

std::optional<Diagnostic> find_shadowed_project(const Project& project, const fs::path& start) {
    const FileTree& files = project.files;
    const SourceFolders own(project.config);
    for (fs::path folder = start; folder != project.root() && is_within(folder, project.root());
         folder = folder.parent_path()) {
        const fs::path figures = folder / Config().sources;
        const fs::path sources = files.resolve(project.config.sources);
        const bool holds_outputs =
            std::ranges::any_of(output_folders(project.config), [&](const std::string& outputs) {
                return outputs != "." && is_within(figures, project.root() / outputs);
            });
        if (!files.is_folder(figures) || is_within(figures, sources) ||
            is_within(sources, figures) || holds_outputs ||
            own.around(display_path(project.root(), figures)))
            continue;
        if (!find_sources({files.from(folder), project.kinds}).sources.empty())
            return Diagnostic{Severity::warning,
                              {display_path(project.root(), figures)},
                              "these sources are not part of the project at " +
                                  project.root().string() + ", which is the one in use",
                              "to make " + folder.string() +
                                  " a project of its own, run `figrender init` there"};
    }
    return std::nullopt;
}

std::string display_path(const fs::path& root, const fs::path& path) {
    return path.is_absolute() && is_within(path, root)
               ? path.lexically_normal().lexically_relative(root).string()
               : path.string();
}

} // namespace figrender
