#pragma once

#include "project/sources.hpp"

namespace figrender::watch {

/// The JSON from which the page lists a translation's messages and marks their labels. `failure` is
/// that of its last build, if any. It reads the project's files, and runs and writes nothing.
std::string worksheet_json(const Project& project, const Source& translation,
                           const Diagnostics& failure);

} // namespace figrender::watch
