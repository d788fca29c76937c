#pragma once

// The disk itself. The files of a project go through its FileTree instead.

#include "base/descriptor.hpp"
#include "base/diagnostic.hpp"
#include "base/file_system.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// "cannot read: Permission denied", for an `errno`, with a hint where one is known.
InputError file_error(const fs::path& path, const std::string& action, int error);

/// Nothing if no regular file is at `path`. Throws InputError if one is and cannot be read.
std::optional<std::string> read_file(const fs::path& path);

/// Writes in place, making folders as needed. Throws InputError. See also StagedFile.
void write_file(const fs::path& path, std::string_view bytes);

/// Whether `path` is `folder` or below it, by their spelling alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Absolute and with symbolic links resolved. `path` need not exist.
fs::path resolve_links(const fs::path& path);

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
