#pragma once

#include "base/file_system.hpp"

#include <functional>

namespace figrender {

/// Says whether to look into a subfolder, given its path below the folder being listed.
using FolderFilter = std::function<bool(const std::string&)>;

/// A folder and what is below it, wherever that is kept. Every file of a project is read and
/// written through one. Paths are relative to the root. Failures throw InputError.
class FileTree {
public:
    /// `root` is absolute, with links resolved.
    explicit FileTree(fs::path root, std::shared_ptr<FileSystem> system = disk())
        : root_(std::move(root)), system_(std::move(system)) {}

    const fs::path& root() const { return root_; }
    const std::shared_ptr<FileSystem>& system() const { return system_; }

    /// The same files, with another folder as the root.
    FileTree from(const fs::path& folder) const { return FileTree(resolve(folder), system_); }

    bool exists(const fs::path& path) const { return kind(path) != FileKind::absent; }
    bool is_file(const fs::path& path) const { return kind(path) == FileKind::file; }
    bool is_folder(const fs::path& path) const { return kind(path) == FileKind::folder; }
    bool is_link(const fs::path& path) const;
    std::uintmax_t size(const fs::path& path) const { return system_->size(root_ / path); }

    /// The absolute place that `path` leads to: see FileSystem::resolve.
    fs::path resolve(const fs::path& path) const { return system_->resolve(root_, path); }

    /// Whether `path` leads to a place below the root.
    bool contains(const fs::path& path) const;

    /// Nothing if no file is there.
    std::optional<std::string> read(const fs::path& path) const;

    std::vector<FolderEntry> entries(const fs::path& folder) const;

    enum class BrokenLinks { skipped, listed };

    /// The files below `folder`, relative to it and sorted. Follows links, but not in circles.
    std::vector<std::string> list(const fs::path& folder, const FolderFilter& enter = {},
                                  BrokenLinks broken_links = BrokenLinks::skipped) const;

    void write(const fs::path& path, std::string_view bytes) const;

    /// See FileSystem::replace.
    void replace(std::vector<FileChange> changes) const;

    /// See FileSystem::replace_link.
    void replace_link(const fs::path& path, const Links& links) const {
        system_->replace_link(root_ / path, links);
    }

    void remove(const fs::path& path) const { system_->remove(root_ / path); }

    /// Also removes each folder that this leaves empty.
    void remove_with_empty_parents(const fs::path& path) const;

private:
    FileKind kind(const fs::path& path) const { return system_->kind(root_ / path); }

    fs::path root_;
    std::shared_ptr<FileSystem> system_;
};

} // namespace figrender
