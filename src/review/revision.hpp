#pragma once

#include "base/file_tree.hpp"

#include <map>

namespace figrender::review {

/// What a project held at one git commit. Everything here throws SetupError.
class Revision {
public:
    /// `name` is anything that git resolves to a commit. `now` may lie deep in the repository.
    Revision(FileTree now, std::string name);

    const std::string& commit() const { return commit_; }

    /// The files that were below `folder`, by their paths from the project's root.
    std::vector<std::string> list(const std::string& folder) const;

    /// Nothing if no file was there.
    std::optional<std::string> read(const std::string& path) const;

private:
    std::optional<FileTree> in_another_repository(const fs::path& folder) const;

    FileTree now_;
    std::string name_;
    fs::path top_;
    std::string commit_;
    FileTree then_;
    mutable std::map<fs::path, FileTree> others_; ///< By the repository's top folder.
};

} // namespace figrender::review
