#include "lock/dedicated_folders.hpp"

#include "project/outputs.hpp"

namespace figrender {

DedicatedFolders::DedicatedFolders(const Project& project, const std::vector<std::string>& paths)
    : project_(project), folders_(project.config) {
    for (const std::string& path : paths)
        places_.emplace_back(path, project.files.resolve(path));
}

const std::string* DedicatedFolders::around(const fs::path& place) const {
    for (const auto& [path, folder] : places_)
        if (is_within(place, folder) &&
            folders_.is_dedicated((path / place.lexically_relative(folder)).string()))
            return &path;
    return nullptr;
}

std::optional<Diagnostic> DedicatedFolders::refuse(const Source& source, const std::string& output,
                                                   const fs::path& place) const {
    const std::string* const path = around(place);
    if (!path)
        return std::nullopt;
    return Diagnostic{.location = location_of(source),
                      .message = output + " would lie inside the sources folder",
                      .hint = *path == project_.config.sources
                                  ? "change `output` in figrender.toml"
                                  : "remove the link " + *path + ", or list it under `exclude`",
                      .rule = collision_rule};
}

} // namespace figrender
