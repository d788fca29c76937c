#pragma once

#include "project/sources.hpp"

namespace figrender {

/// `sources`, and perhaps the folders that links in it lead to. No output may lie there.
class DedicatedFolders {
public:
    DedicatedFolders(const Project& project, const std::vector<std::string>& paths);
    explicit DedicatedFolders(const Project& project)
        : DedicatedFolders(project, {project.config.sources}) {}

    /// The path of the one in which a file at `place` would be taken for a source. May be null.
    const std::string* around(const fs::path& place) const;

    /// An error if there is one for `output`, which is at `place`.
    std::optional<Diagnostic> refuse(const Source& source, const std::string& output,
                                     const fs::path& place) const;

private:
    const Project& project_;
    SourceFolders folders_;
    std::vector<std::pair<std::string, fs::path>> places_;
};

} // namespace figrender
