#pragma once

#include "base/file.hpp"

namespace figrender::plantuml {

/// Starts a worker and asks it, which also shows that the jar can be driven. Throws SetupError.
std::string ask_version(const fs::path& jar);

} // namespace figrender::plantuml
