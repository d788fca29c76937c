#pragma once

#include "base/file.hpp"

#include <memory>

namespace figrender::tools {

/// A folder of tools has one subfolder for each version: `graphviz/14.1.2`. The tarball brings one,
/// and `figrender setup` fills the user's own.
fs::path bundled_tools();
std::optional<fs::path> installed_tools();

/// The conda environment that figrender itself is installed in, whether or not it is active.
std::optional<fs::path> own_conda_environment();

/// `file` in each version of a tool, newest first.
std::vector<fs::path> versions_in(const fs::path& tools, const std::string& name,
                                  const fs::path& file);

/// Why Java cannot load code from `path`, which it would take for a list or for a place in a jar.
std::optional<std::string> why_java_cannot_use(const fs::path& path);

/// Changes whenever the file is replaced, without a pass over its bytes.
std::string identity_of(const fs::path& file);

/// A folder for what is worked out once and only saves time. It may be emptied or damaged at any
/// moment.
class CacheFolder {
public:
    /// The one for `key` among those of `purpose`, in the user's cache if that can be written to.
    /// Others of that purpose that have not been used for a month are removed.
    CacheFolder(const std::string& purpose, const std::string& key);

    const fs::path& path() const { return path_; }

    /// Whether it will be there for the next run.
    bool lasts() const { return !temporary_; }

    /// Gives up on the user's cache, which may be full, for a temporary folder.
    void use_temporary_folder();

private:
    fs::path path_;
    std::unique_ptr<TemporaryFolder> temporary_;
};

} // namespace figrender::tools
