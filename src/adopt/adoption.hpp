#pragma once

#include "adopt/coverage.hpp"
#include "adopt/proposals.hpp"

namespace figrender {

/// All that `init` learns from the pictures that a repository shows.
struct Adoption {
    Config config; ///< A new one with the plan in it, or the project's own as it is.
    Shown shown;
    Plan plan;
    std::vector<Proposal> proposals;
    Coverage coverage; ///< By `config`.

    /// The SVGs that figrender did not write, and that a build leaves alone.
    std::vector<std::string> drawings;
};

/// `files` are those of the project. If `is_new`, its configuration is only what its sites suggest,
/// and may be changed.
Adoption adopt(Project project, bool is_new, const std::vector<Site>& sites,
               const std::vector<std::string>& files);

} // namespace figrender
