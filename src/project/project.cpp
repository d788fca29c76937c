#include "project/project.hpp"

namespace figrender {

std::optional<fs::path> find_project_root(const fs::path& start) {
    std::optional<fs::path> with_figures;
    std::error_code ignored;
    for (fs::path folder = resolve_links(start);; folder = folder.parent_path()) {
        if (fs::is_regular_file(folder / config_file_name, ignored))
            return folder;
        if (!with_figures && fs::is_directory(folder / Config().sources, ignored))
            with_figures = folder;
        if (folder == folder.parent_path())
            return with_figures;
    }
}

Project open_project(const fs::path& start) {
    const auto root = find_project_root(start);
    if (!root)
        throw SetupError({},
                         "no project here: found neither figrender.toml nor a figures folder in " +
                             resolve_links(start).string() + " or above",
                         "put sources such as call.en.puml in figures/, or run `figrender init`");
    try {
        return {*root, parse_config(read_file(*root / config_file_name).value_or(""))};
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
