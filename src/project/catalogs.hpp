#pragma once

#include "project/sources.hpp"

namespace figrender {

/// The files of one figure or fragment that can be translated, by language.
struct Family {
    std::vector<Source> files; ///< As `languages` has them, but those being folded last. Catalogs
                               ///< translate the first.
    std::vector<Source> catalogs;

    /// Null if there is none. A spec is in no one language.
    const Source* file_in(const std::string& language) const;
    const Source* catalog_in(const std::string& language) const;
};

/// Whether `translate` should keep a catalog for it. A generator that draws every language is taken
/// at its word, unless it has one already.
bool takes_catalog(const Family& family, const std::string& language);

using Families = std::map<std::string, Family>; ///< By name.

Families find_families(const Config& config, const SourceSet& set);

/// A figure of a source that draws several has a family only once it has a catalog. This gives one
/// to each that was built.
void add_generated_figures(const Project& project, Families& families);

/// Whether the shared catalog of that language is what translates it, or what a catalog beside it
/// falls back on.
bool takes_shared_catalog(const Config& config, const Family& family, const std::string& language);

/// Adds the catalogs at `paths` to `set`, each as a source or fragment of its own language, and
/// then what the shared catalogs translate.
void add_catalogs(SourceSet& set, const Project& project, const std::vector<std::string>& paths);

} // namespace figrender
