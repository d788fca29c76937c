#pragma once

#include "lock/survey.hpp"

namespace figrender {

/// The figures that PATH arguments select, in the survey's order; all if there are none. A PATH is
/// relative to `directory`, and names a source, an output, a folder, or a file that sources read.
/// Throws SetupError for one that matches nothing.
std::vector<Figure*> select_figures(const Project& project, Survey& survey,
                                    const std::vector<std::string>& paths,
                                    const fs::path& directory);

/// An argument, given in `directory`, as a path from the root. Links in the project stay as they
/// are spelt, since sources are known by that spelling.
std::string below_root(const Project& project, const fs::path& directory,
                       const std::string& argument);

} // namespace figrender
