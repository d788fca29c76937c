#pragma once

#include "project/sources.hpp"

namespace figrender {

bool is_catalog(const std::string& path);

/// Adds the catalogs at `paths` to `set`, each as a source or fragment of its own language.
void add_catalogs(SourceSet& set, const Project& project, const std::vector<std::string>& paths);

} // namespace figrender
