#pragma once

#include "base/file.hpp"

#include <map>

namespace figrender::review {

/// What a folder held at one git commit. Everything here throws SetupError.
class Revision {
public:
    /// `name` is anything that git resolves to a commit. `folder` may lie deep in the repository.
    Revision(fs::path folder, const std::string& name);

    const std::string& commit() const { return commit_; }

    /// Its regular files, relative to the folder and sorted.
    std::vector<std::string> paths() const;

    /// Calls `use` with each of `paths` and its bytes, or nothing if it did not exist.
    void read(const std::vector<std::string>& paths,
              const std::function<void(const std::string&, std::optional<std::string>)>& use) const;

private:
    fs::path folder_;
    std::string commit_;
    std::map<std::string, std::string> blobs_; ///< By path.
};

} // namespace figrender::review
