#pragma once

#include <optional>
#include <string>

namespace figrender::plantuml {

/// An entry for `[plantuml.remote]`.
struct RemoteMapping {
    std::string prefix;
    std::string target;
};

/// For a URL into a library of which PlantUML has its own copy, the entry that maps it there.
std::optional<RemoteMapping> bundled_library_for(const std::string& url);

} // namespace figrender::plantuml
