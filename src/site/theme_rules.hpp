#pragma once

// The CSS that a site's theme lacks for `dark = "auto"` figures to follow its palette.

#include "site/site.hpp"

namespace figrender {

/// Empty if the theme needs none or is not known, if figrender's plug-in adds them, or if one of
/// the site's stylesheets has them already.
std::string missing_theme_rules(const Site& site, const FileTree& files);

/// How a stylesheet gets into the site, such as "under `extra_css` in mkdocs.yml".
std::string place_of_stylesheet(const Site& site);

} // namespace figrender
