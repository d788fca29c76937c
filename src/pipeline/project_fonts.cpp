#include "pipeline/project_fonts.hpp"

namespace figrender {

ProjectFonts load_fonts(const Project& project) try {
    InputReader reader(project.files);
    std::vector<ProjectFont> fonts;
    for (const std::string& glob : font_globs(project.config))
        for (const std::string& path : reader.match(glob).files)
            if (auto bytes = reader.read(path))
                fonts.push_back({project.root() / path, std::move(bytes)});
    return {std::make_unique<const FontSet>(fonts), project.config.font_dirs, reader.inputs()};
} catch (const InputError& error) {
    throw SetupError(error.diagnostic());
}

} // namespace figrender
