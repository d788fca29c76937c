#pragma once

#include "lock/survey.hpp"
#include "producers/include_graph.hpp"

#include <mutex>

namespace figrender {

/// Tells which files a project's figures are made from. Thread-safe.
class ProjectFiles {
public:
    ProjectFiles(const Project& project, const Survey& survey)
        : project_(project), survey_(survey) {}

    /// Whether a source or an input is at the absolute `path`, or is where a link there leads.
    bool has(const fs::path& path) const;

private:
    void gather() const;

    const Project& project_;
    const Survey& survey_;
    mutable std::once_flag is_gathered_;
    mutable std::set<fs::path> recorded_; ///< With links resolved.
    mutable IncludeGraph unbuilt_{project_};
    mutable bool has_unbuilt_ = false;
};

} // namespace figrender
