#pragma once

#include "cli/reporter.hpp"
#include "project/catalogs.hpp"

namespace figrender {

/// `translate` with --to, --gather or --check. `language` is empty if none was asked for.
void translate_catalogs(const Project& project, const SourceSet& set, const Families& selected,
                        const std::string& language, const Options& options, Reporter& reporter);

} // namespace figrender
