#pragma once

// What the preprocessor lines of a source name. Nothing is evaluated, so these are good guesses.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace figrender::syntax {

/// The folders that `source` includes from by URL, directly or through a name for the URL.
std::vector<std::string> included_url_folders(std::string_view source);

/// Which files include which.
class IncludeGraph {
public:
    void add(const std::string& path, std::string_view source);

    /// The added files that name `path` on a preprocessor line, directly or through others.
    std::set<std::string> includers_of(const std::string& path) const;

private:
    std::map<std::string, std::string> directives_; ///< By path.
};

} // namespace figrender::syntax
