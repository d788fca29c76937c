#pragma once

#include "base/file.hpp"
#include "base/file_tree.hpp"
#include "project/source_kind.hpp"

namespace figrender {

struct Project {
    FileTree files;
    SourceKinds kinds;
    Config config;

    const fs::path& root() const { return files.root(); }

    /// The same project with other files, such as those of an earlier commit.
    Project with(FileTree other) const { return {std::move(other), kinds, config}; }
};

/// The nearest folder at or above `start` with a figrender.toml, else with a `figures` folder.
std::optional<fs::path> find_project_root(const FileTree& start);

/// Finds the root and reads its configuration. Throws SetupError.
Project open_project(const FileTree& start, SourceKinds kinds);

/// A warning if `start` is in what looks like a project of its own, with sources in a `figures`
/// folder, which `project` has taken over by having a figrender.toml above it.
std::optional<Diagnostic> find_shadowed_project(const Project& project, const fs::path& start);

/// `path` relative to the root if it lies within, as messages show it.
std::string display_path(const fs::path& root, const fs::path& path);

} // namespace figrender
