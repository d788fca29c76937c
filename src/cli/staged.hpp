#pragma once

#include "cli/reporter.hpp"

namespace figrender {

/// The project as a clone would have it if git's index were committed now. Nothing, after saying
/// so, if the project is on the disk but none of it is in git.
std::optional<Project> open_staged_project(const Options& options, Reporter& reporter);

} // namespace figrender
