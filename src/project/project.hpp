#pragma once

#include "base/file.hpp"
#include "base/file_tree.hpp"
#include "project/config.hpp"

namespace figrender {

struct Project {
    FileTree files;
    Config config;

    const fs::path& root() const { return files.root(); }
};

/// The nearest folder at or above `start` with a figrender.toml, else with a `figures` folder.
std::optional<fs::path> find_project_root(const FileTree& start);

/// Finds the root and reads its configuration. Throws SetupError.
Project open_project(const FileTree& start);

/// `path` relative to the root if it lies within, as messages show it.
std::string display_path(const fs::path& root, const fs::path& path);

} // namespace figrender
