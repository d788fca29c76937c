#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

namespace fs = std::filesystem;

enum class FileKind { absent, file, folder, other };

struct FolderEntry {
    std::string name;
    FileKind kind = FileKind::absent; ///< For a link, the kind of what it leads to.
    bool is_link = false;
};

struct FileChange {
    fs::path path;
    std::string_view bytes;
};

using Links = std::map<std::string, fs::path>;

/// Where files are kept: the disk, git, or memory. Use it through a FileTree.
/// Paths are absolute and links are followed. Thread-safe. Failures throw InputError.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    virtual FileKind kind(const fs::path& path) const = 0;

    /// 0 unless `path` is a file.
    virtual std::uintmax_t size(const fs::path& path) const = 0;

    /// Nothing unless `path` itself is a link.
    virtual std::optional<fs::path> link_target(const fs::path& path) const = 0;

    /// Nothing unless `path` is a file.
    virtual std::optional<std::string> read(const fs::path& path) const = 0;

    /// In any order. None unless `folder` is a folder.
    virtual std::vector<FolderEntry> entries(const fs::path& folder) const = 0;

    /// Writes in place, making folders as needed.
    virtual void write(const fs::path& path, std::string_view bytes) = 0;

    /// Replaces each file atomically and in order. If one cannot be written, none is replaced.
    virtual void replace(const std::vector<FileChange>& changes) = 0;

    /// Puts a folder in the place of the link at `path`. It holds `links`: the target of each, by
    /// its name.
    virtual void replace_link(const fs::path& path, const Links& links) = 0;

    /// Removes a file, if it is there.
    virtual void remove(const fs::path& path) = 0;

    /// False if the folder stays.
    virtual bool remove_if_empty(const fs::path& folder) = 0;

    /// Where `path` leads from `folder`, which must have no link in it. What it leads to need not
    /// exist. Two paths are the same file exactly if they lead to the same place.
    fs::path resolve(fs::path folder, const fs::path& path) const;
};

std::shared_ptr<FileSystem> disk();

} // namespace figrender
