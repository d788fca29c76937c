#include "base/file_tree.hpp"

#include "base/file.hpp"

#include <algorithm>

namespace figrender {
namespace {

struct Walk {
    const FileSystem& system;
    const FolderFilter& enter;
    bool lists_broken_links;
    std::vector<fs::path> ancestors;
    std::vector<std::string> files;

    void visit(const fs::path& folder, const std::string& prefix) {
        if (std::count(ancestors.begin(), ancestors.end(), folder) > 0)
            return;
        ancestors.push_back(folder);
        for (const FolderEntry& entry : system.entries(folder)) {
            const std::string name = prefix + entry.name;
            if (entry.kind == FileKind::file ||
                (lists_broken_links && entry.is_link && entry.kind == FileKind::absent))
                files.push_back(name);
            else if (entry.kind == FileKind::folder && (!enter || enter(name)))
                visit(entry.is_link ? system.resolve(folder, entry.name) : folder / entry.name,
                      name + '/');
        }
        ancestors.pop_back();
    }
};

} // namespace

bool FileTree::is_link(const fs::path& path) const {
    return system_->link_target(resolve(path.parent_path()) / path.filename()).has_value();
}

bool FileTree::contains(const fs::path& path) const {
    return is_within(resolve(path), root_);
}

std::optional<std::string> FileTree::read(const fs::path& path) const {
    return system_->read(root_ / path);
}

std::vector<FolderEntry> FileTree::entries(const fs::path& folder) const {
    return system_->entries(root_ / folder);
}

std::vector<std::string> FileTree::list(const fs::path& folder, const FolderFilter& enter,
                                        BrokenLinks broken_links) const {
    Walk walk{*system_, enter, broken_links == BrokenLinks::listed};
    walk.visit(resolve(folder), "");
    std::sort(walk.files.begin(), walk.files.end());
    return std::move(walk.files);
}

void FileTree::write(const fs::path& path, std::string_view bytes) const {
    system_->write(root_ / path, bytes);
}

void FileTree::replace(std::vector<FileChange> changes) const {
    for (FileChange& change : changes)
        change.path = root_ / change.path;
    system_->replace(changes);
}

void FileTree::remove_with_empty_parents(const fs::path& path) const {
    remove(path);
    fs::path folder = path.parent_path();
    while (!folder.empty() && system_->remove_if_empty(root_ / folder))
        folder = folder.parent_path();
}

} // namespace figrender
