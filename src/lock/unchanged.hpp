#pragma once

#include "base/result.hpp"
#include "lock/survey.hpp"

#include <set>

namespace figrender {

/// The ids of the figures that are fresh now and were fresh among the `earlier` files, with one
/// record and the same pins. Their inputs, outputs and settings are then the same too. If those
/// files are no project that can be read, there are none, and a note says why.
Result<std::set<std::string>> unchanged_figures(const Project& project, const Survey& survey,
                                                const FileTree& earlier);

} // namespace figrender
