#pragma once

#include "project/project.hpp"

namespace figrender::lint {

struct Report {
    Diagnostics findings; ///< Sorted by place.
    std::size_t sources = 0;
    std::size_t pages = 0;
};

std::vector<std::string> rule_names();

/// Runs every rule that is not switched off. Needs no Java, no font and no earlier build, and
/// writes nothing. With `since`, a git revision, it also compares how twins have changed. Throws
/// SetupError for a mistake in the configuration.
Report check_project(const Project& project, const std::string& since = {});

} // namespace figrender::lint
