#include "base/memory_file_system.hpp"

namespace figrender {

void MemoryFileSystem::add_file(const fs::path& path, std::function<std::string()> contents) {
    add(path, {.contents = std::move(contents)});
}

void MemoryFileSystem::add_link(const fs::path& path, const fs::path& target) {
    add(path, {.target = target});
}

FileKind MemoryFileSystem::kind(const fs::path& path) const {
    const auto item = item_at(resolve("/", path));
    if (!item || item->target)
        return FileKind::absent;
    return item->contents ? FileKind::file : FileKind::folder;
}

std::uintmax_t MemoryFileSystem::size(const fs::path& path) const {
    return read(path).value_or("").size();
}

std::optional<fs::path> MemoryFileSystem::link_target(const fs::path& path) const {
    const auto item = item_at(path);
    return item ? item->target : std::nullopt;
}

std::optional<std::string> MemoryFileSystem::read(const fs::path& path) const {
    const auto item = item_at(resolve("/", path));
    return item && item->contents ? std::optional(item->contents()) : std::nullopt;
}

std::vector<FolderEntry> MemoryFileSystem::entries(const fs::path& folder) const {
    const fs::path real = resolve("/", folder);
    std::vector<FolderEntry> entries;
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = folders_.find(real); found != folders_.end())
            for (const auto& [name, item] : found->second)
                entries.push_back({.name = name, .is_link = item.target.has_value()});
    }
    for (FolderEntry& entry : entries)
        entry.kind = kind(real / entry.name);
    return entries;
}

void MemoryFileSystem::write(const fs::path& path, std::string_view bytes) {
    add_file(with_folder_resolved(path), [copy = std::string(bytes)] { return copy; });
}

void MemoryFileSystem::replace(const std::vector<FileChange>& changes) {
    for (const FileChange& change : changes)
        write(change.path, change.bytes);
}

void MemoryFileSystem::replace_link(const fs::path& path, const Links& links) {
    const fs::path folder = with_folder_resolved(path);
    add(folder, {});
    for (const auto& [name, target] : links)
        add_link(folder / name, target);
}

void MemoryFileSystem::remove(const fs::path& path) {
    const fs::path real = with_folder_resolved(path);
    const std::scoped_lock lock(mutex_);
    folders_[real.parent_path()].erase(real.filename());
}

bool MemoryFileSystem::remove_if_empty(const fs::path& folder) {
    if (link_target(with_folder_resolved(folder)) || !entries(folder).empty())
        return false;
    remove(folder);
    return true;
}

void MemoryFileSystem::add(const fs::path& path, Item item) {
    const std::scoped_lock lock(mutex_);
    folders_[path.parent_path()][path.filename()] = std::move(item);
    fs::path folder = path.parent_path();
    while (folders_[folder.parent_path()].try_emplace(folder.filename()).second)
        folder = folder.parent_path();
}

std::optional<MemoryFileSystem::Item> MemoryFileSystem::item_at(const fs::path& path) const {
    const std::scoped_lock lock(mutex_);
    const auto folder = folders_.find(path.parent_path());
    if (folder == folders_.end())
        return std::nullopt;
    const auto item = folder->second.find(path.filename());
    return item == folder->second.end() ? std::nullopt : std::optional(item->second);
}

fs::path MemoryFileSystem::with_folder_resolved(const fs::path& path) const {
    return resolve("/", path.parent_path()) / path.filename();
}

} // namespace figrender
