#pragma once

#include "base/descriptor.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

namespace fs = std::filesystem;

/// Nothing if no regular file is at `path`. Throws InputError if one is and cannot be read.
std::optional<std::string> read_file(const fs::path& path);

/// Writes in place, making folders as needed. Throws InputError. See also StagedFile.
void write_file(const fs::path& path, std::string_view bytes);

/// Whether `path` is `folder` or below it, by their spelling alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Absolute and with symbolic links resolved as far as `path` exists.
fs::path resolve_links(const fs::path& path);

/// The files below `folder`, relative to it and sorted. Follows links but not in circles, and
/// enters only the subfolders that `enter` accepts. Throws InputError for an unreadable folder.
std::vector<std::string> list_files(const fs::path& folder,
                                    const std::function<bool(const std::string&)>& enter = {});

/// Removes `path` and then each parent below `stop` that this leaves empty. Throws InputError.
void remove_with_empty_parents(const fs::path& path, const fs::path& stop);

/// New contents for a file, written beside it. They vanish unless committed.
class StagedFile {
public:
    StagedFile(fs::path target, std::string_view bytes);
    StagedFile(StagedFile&& other) noexcept : target_(std::exchange(other.target_, {})) {}
    ~StagedFile();

    /// Replaces the target atomically.
    void commit();

    /// The name is fixed, so that what a killed process left behind can be found.
    static fs::path temporary_for(const fs::path& target);

private:
    fs::path target_;
};

/// A private folder in the system's temporary folder, removed with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// An advisory lock on a folder. It writes nothing and dies with the process.
class FolderLock {
public:
    enum class Mode { shared, exclusive };

    /// Calls `on_wait` if another process holds the lock, then waits for it.
    FolderLock(const fs::path& folder, Mode mode, const std::function<void()>& on_wait);

private:
    Descriptor folder_;
};

} // namespace figrender
