#pragma once

#include "adopt/earlier_tools.hpp"
#include "cli/reporter.hpp"

namespace figrender {

/// The lines that pin the tools which a build would use now, for those that are not pinned yet.
/// Tells the user of a tool that is missing, and of another version that the project used before.
std::string pin_lines(const Project& project, const EarlierTools& earlier, Reporter& reporter);

} // namespace figrender
