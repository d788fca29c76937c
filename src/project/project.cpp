#include "project/project.hpp"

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

Project open_project(const FileTree& start) {
    const auto root = find_project_root(start);
    if (!root)
        throw SetupError({},
                         "no project here: found neither figrender.toml nor a figures folder in " +
                             start.root().string() + " or above",
                         "put sources such as call.en.puml in figures/, or run `figrender init`");
    try {
        const FileTree files = start.from(*root);
        return {files, parse_config(files.read(config_file_name).value_or(""))};
    } catch (const InputError& error) {
        throw SetupError(error.diagnostic());
    }
}

std::string display_path(const fs::path& root, const fs::path& path) {
    return path.is_absolute() && is_within(path, root)
               ? path.lexically_normal().lexically_relative(root).string()
               : path.string();
}

} // namespace figrender
