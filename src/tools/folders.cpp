#include "tools/folders.hpp"

#include "base/file_system.hpp"
#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/strings.hpp"
#include "project/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::tools {
namespace {

bool is_usable_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return !error && ::access(folder.c_str(), W_OK) == 0 && !why_java_cannot_use(folder);
}

/// A folder's modification time stands for its last use.
void mark_used_and_remove_unused(const fs::path& folder) {
    const auto now = fs::file_time_type::clock::now();
    std::error_code error;
    fs::last_write_time(folder, now, error);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.parent_path(), error))
        if (entry.last_write_time(error) < now - std::chrono::days(30) && !error &&
            entry.path() != folder)
            fs::remove_all(entry.path(), error);
}

} // namespace

fs::path bundled_tools() {
    return resource_folder() / "tools";
}

std::optional<fs::path> installed_tools() {
    const auto data = data_folder();
    return data ? std::optional(*data / "tools") : std::nullopt;
}

std::optional<fs::path> own_conda_environment() {
    const fs::path prefix = resource_folder().parent_path().parent_path();
    return disk()->kind(prefix / "conda-meta") == FileKind::folder ? std::optional(prefix)
                                                                   : std::nullopt;
}

std::vector<fs::path> versions_in(const fs::path& tools, const std::string& name,
                                  const fs::path& file) {
    std::vector<FolderEntry> versions = disk()->entries(tools / name);
    std::sort(versions.begin(), versions.end(),
              [](const FolderEntry& a, const FolderEntry& b) { return is_older(b.name, a.name); });
    std::vector<fs::path> files;
    for (const FolderEntry& version : versions)
        if (const fs::path path = tools / name / version.name / file;
            disk()->kind(path) == FileKind::file)
            files.push_back(path);
    return files;
}

std::optional<std::string> why_java_cannot_use(const fs::path& path) {
    if (contains(path.string(), ":"))
        return "a name on the way has a ':'";
    if (contains(path.string(), "!/"))
        return "a folder on the way ends in '!'";
    return std::nullopt;
}

std::string identity_of(const fs::path& file) {
    std::error_code error;
    const auto changed = fs::last_write_time(file, error).time_since_epoch();
    return fmt::format("{}\n{}\n{}\n", resolve_links(file).string(), disk()->size(file),
                       static_cast<long long>(changed.count()));
}

CacheFolder::CacheFolder(const std::string& purpose, const std::string& key) {
    if (const auto cache = cache_folder())
        path_ = *cache / purpose / short_id(key, 16);
    if (path_.empty() || !is_usable_folder(path_))
        use_temporary_folder();
    else
        mark_used_and_remove_unused(path_);
}

void CacheFolder::use_temporary_folder() {
    temporary_ = std::make_unique<TemporaryFolder>();
    path_ = temporary_->path();
}

} // namespace figrender::tools
