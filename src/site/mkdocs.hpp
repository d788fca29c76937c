#pragma once

#include "site/site.hpp"

namespace figrender {

/// Sets what the site's mkdocs.yml, and any that it inherits from, say. Throws InputError.
void read_mkdocs(Site& site, const FileTree& files);

} // namespace figrender
