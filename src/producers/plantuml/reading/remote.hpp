#pragma once

#include <map>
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

/// The project file or `<library/file>` that stands in for `url`, by the longest prefix in
/// `[plantuml.remote]`. Throws InputError, with the lines to add, if there is none.
std::string map_url(const std::map<std::string, std::string>& remote, const std::string& url);

} // namespace figrender::plantuml
