#pragma once

#include "base/file_tree.hpp"

#include <map>

namespace figrender {

/// Says which file a path is. With linked folders one file has many paths, so outputs are compared
/// by their places and never by their spelling. For one thread.
class Places {
public:
    explicit Places(const FileTree& files) : files_(files) {}

    /// The absolute path of the folder entry that writing to `path` replaces.
    fs::path of(const fs::path& path) {
        const auto [folder, is_new] = folders_.try_emplace(path.parent_path().string());
        if (is_new)
            folder->second = files_.resolve(path.parent_path());
        return folder->second / path.filename();
    }

private:
    const FileTree& files_;
    std::map<std::string, fs::path> folders_;
};

} // namespace figrender
