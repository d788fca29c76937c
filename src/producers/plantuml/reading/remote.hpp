#pragma once

#include <map>
#include <string>

namespace figrender::plantuml {

/// The project file or `<library/file>` that stands in for `url`, by the longest prefix in
/// `[plantuml.remote]`. Throws InputError, with the lines to add, if there is none.
std::string map_url(const std::map<std::string, std::string>& remote, const std::string& url);

} // namespace figrender::plantuml
