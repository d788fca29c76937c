#pragma once

#include "base/file.hpp"
#include "project/config.hpp"

namespace figrender {

struct Project {
    fs::path root; ///< Absolute, with links resolved.
    Config config;
};

/// The nearest folder at or above `start` with a figrender.toml, else with a `figures` folder.
std::optional<fs::path> find_project_root(const fs::path& start);

/// Finds the root and reads its configuration. Throws SetupError.
Project open_project(const fs::path& start);

/// `path` relative to the root if it lies within, as messages show it.
std::string display_path(const fs::path& root, const fs::path& path);

} // namespace figrender
