#pragma once

#include "cli/reporter.hpp"

namespace figrender {

/// Removes files that a catalog has replaced, but only those that git could bring back.
class ReplacedFiles {
public:
    ReplacedFiles(const Project& project, Reporter& reporter);

    /// `noun` says what they are. All are judged first, since one may be a link to another.
    void remove(const std::vector<std::string>& paths, const std::string& noun,
                const std::string& successor) const;

private:
    bool can_be_restored(const std::string& path) const;

    const Project& project_;
    Reporter& reporter_;
    std::optional<FileTree> commit_;
};

} // namespace figrender
