#pragma once

#include "base/file_system.hpp"

#include <functional>
#include <map>
#include <mutex>

namespace figrender {

/// Files that are not on the disk: what git holds, or a test's.
class MemoryFileSystem final : public FileSystem {
public:
    /// These make folders as needed. `contents` is called whenever the file is read.
    void add_file(const fs::path& path, std::function<std::string()> contents);
    void add_link(const fs::path& path, const fs::path& target);

    FileKind kind(const fs::path& path) const override;
    std::uintmax_t size(const fs::path& path) const override;
    std::optional<fs::path> link_target(const fs::path& path) const override;
    std::optional<std::string> read(const fs::path& path) const override;
    std::vector<FolderEntry> entries(const fs::path& folder) const override;
    void write(const fs::path& path, std::string_view bytes) override;
    void replace(const std::vector<FileChange>& changes) override;
    void replace_link(const fs::path& path, const Links& links) override;
    void remove(const fs::path& path) override;
    bool remove_if_empty(const fs::path& folder) override;

private:
    /// A file has contents, a link has a target, and a folder has neither.
    struct Item {
        std::function<std::string()> contents;
        std::optional<fs::path> target;
    };

    void add(const fs::path& path, Item item);
    std::optional<Item> item_at(const fs::path& path) const;
    fs::path with_folder_resolved(const fs::path& path) const;

    mutable std::mutex mutex_;
    std::map<std::string, std::map<std::string, Item>> folders_; ///< By path, then by name.
};

} // namespace figrender
