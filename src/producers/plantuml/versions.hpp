#pragma once

#include <string>

namespace figrender::plantuml {

struct Versions {
    std::string plantuml;
    std::string java;
};

/// Starts a worker and asks it, which also shows that the jar can be driven. Throws SetupError.
Versions ask_versions();

} // namespace figrender::plantuml
