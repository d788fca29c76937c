#include "base/file.hpp"

#include "base/file_system.hpp"
#include "base/hash.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>

namespace figrender {
namespace {

/// Errors name `shown`, which is the file that the user knows.
void write_bytes(const fs::path& path, std::string_view bytes, int flags, const fs::path& shown) {
    std::error_code error;
    if (path.has_parent_path())
        fs::create_directories(path.parent_path(), error);
    if (error)
        throw file_error(shown, "make its folder", error.value());
    Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666));
    if (!file)
        throw file_error(shown, "write", errno);
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            throw file_error(shown, "write", errno);
    }
    if (!file.close())
        throw file_error(shown, "write", errno);
}

} // namespace

InputError file_error(const fs::path& path, const std::string& action, int error) {
    std::string hint;
    if (error == ENOSPC || error == EDQUOT)
        hint = "free some disk space and run again";
    else if (error == EACCES || error == EROFS || error == EPERM)
        hint = "check its permissions and those of its folder";
    return {
        {path.string()}, "cannot " + action + ": " + std::generic_category().message(error), hint};
}

std::optional<std::string> read_file(const fs::path& path) {
    // O_NONBLOCK, so that opening a named pipe does not hang.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file && (errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENAMETOOLONG))
        return std::nullopt;
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0)
        throw file_error(path, "read", errno);
    if (!S_ISREG(status.st_mode))
        return std::nullopt;

    std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
    for (std::size_t size = 0;;) {
        if (size == bytes.size())
            bytes.resize(size * 2);
        const ssize_t count = ::read(file.get(), bytes.data() + size, bytes.size() - size);
        if (count == 0) {
            bytes.resize(size);
            return bytes;
        }
        if (count > 0)
            size += static_cast<std::size_t>(count);
        else if (errno != EINTR)
            throw file_error(path, "read", errno);
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    write_bytes(path, bytes, O_TRUNC, path);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
    return !relative.empty() && *relative.begin() != "..";
}

fs::path resolve_links(const fs::path& path) {
    return disk()->resolve("/", fs::absolute(path.empty() ? "." : path));
}

StagedFile::StagedFile(fs::path target, std::string_view bytes) : target_(std::move(target)) {
    const fs::path temporary = temporary_for(target_);
    ::unlink(temporary.c_str());
    try {
        write_bytes(temporary, bytes, O_EXCL, target_);
    } catch (const InputError&) {
        ::unlink(temporary.c_str());
        throw;
    }
}

StagedFile::~StagedFile() {
    if (!target_.empty())
        ::unlink(temporary_for(target_).c_str());
}

void StagedFile::commit() {
    if (::rename(temporary_for(target_).c_str(), target_.c_str()) != 0)
        throw file_error(target_, "replace", errno);
    target_.clear();
}

fs::path StagedFile::temporary_for(const fs::path& target) {
    // Hashed, because the target's own name may already be as long as a name can be.
    return target.parent_path() /
           (".figrender-" + short_id(target.filename().string(), 12) + ".tmp");
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    std::string name = ((error ? "/tmp" : parent) / "figrender-XXXXXX").string();
    if (!::mkdtemp(name.data()))
        throw file_error(name, "make a temporary folder", errno);
    path_ = resolve_links(name);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

FolderLock::FolderLock(const fs::path& folder, Mode mode, const std::function<void()>& on_wait)
    : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    const int operation = mode == Mode::shared ? LOCK_SH : LOCK_EX;
    // Any other failure means a file system with no locks; refusing to run there would help nobody.
    if (::flock(folder_.get(), operation | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return;
    on_wait();
    while (::flock(folder_.get(), operation) != 0 && errno == EINTR) {
    }
}

} // namespace figrender
