#pragma once

#include "site/site.hpp"

namespace figrender {

/// The settings that put figures where a site's pages look for them.
struct SiteLayout {
    std::string output;
    std::vector<std::string> languages;
    std::vector<const Site*> sites; ///< Those that it serves.
};

/// `files` are those of the project, and `sources` its figures'. The names of its pages and sources
/// tell the languages if no site does.
SiteLayout infer_layout(const std::vector<Site>& sites, const std::vector<std::string>& files,
                        const std::vector<std::string>& sources);

} // namespace figrender
