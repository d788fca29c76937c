#include "base/file.hpp"
#include "base/file_system.hpp"

#include <cerrno>

namespace figrender {
namespace {

class Disk final : public FileSystem {
public:
    FileKind kind(const fs::path& path) const override {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error)
            return FileKind::absent;
        if (fs::is_regular_file(status))
            return FileKind::file;
        return fs::is_directory(status) ? FileKind::folder : FileKind::other;
    }

    std::uintmax_t size(const fs::path& path) const override {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        return error ? 0 : size;
    }

    std::optional<fs::path> link_target(const fs::path& path) const override {
        std::error_code error;
        fs::path target = fs::read_symlink(path, error);
        return error ? std::nullopt : std::optional(std::move(target));
    }

    std::optional<std::string> read(const fs::path& path) const override { return read_file(path); }

    std::vector<FolderEntry> entries(const fs::path& folder) const override {
        std::vector<FolderEntry> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            // The listing already says what most entries are, which saves a system call for each.
            std::error_code vanished;
            entries.push_back({entry->path().filename().string(),
                               entry->is_regular_file(vanished) ? FileKind::file
                               : entry->is_directory(vanished)  ? FileKind::folder
                                                                : kind(entry->path()),
                               entry->is_symlink(vanished)});
        }
        if (error && error != std::errc::no_such_file_or_directory &&
            error != std::errc::not_a_directory)
            throw file_error(folder, "list this folder", error.value());
        return entries;
    }

    void write(const fs::path& path, std::string_view bytes) override { write_file(path, bytes); }

    void replace(const std::vector<FileChange>& changes) override {
        // All are written before any is renamed, so that a full disk replaces none.
        std::vector<StagedFile> staged;
        staged.reserve(changes.size());
        for (const FileChange& change : changes)
            staged.emplace_back(change.path, change.bytes);
        for (StagedFile& file : staged)
            file.commit();
    }

    void replace_link(const fs::path& path, const Links& links) override {
        // Filled aside, so that a failure leaves the link.
        const fs::path aside = StagedFile::temporary_for(path);
        try {
            fs::remove_all(aside);
            fs::create_directory(aside);
            for (const auto& [name, target] : links)
                fs::create_symlink(target, aside / name);
            fs::remove(path);
            fs::rename(aside, path);
        } catch (const fs::filesystem_error& error) {
            throw file_error(path, "replace this link", error.code().value());
        }
    }

    void remove(const fs::path& path) override {
        if (::unlink(path.c_str()) != 0 && errno != ENOENT)
            throw file_error(path, "remove", errno);
    }

    bool remove_if_empty(const fs::path& folder) override { return ::rmdir(folder.c_str()) == 0; }
};

} // namespace

std::shared_ptr<FileSystem> disk() {
    static const auto only = std::make_shared<Disk>();
    return only;
}

} // namespace figrender
