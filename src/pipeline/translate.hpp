#pragma once

#include "base/result.hpp"
#include "catalog/lookup.hpp"
#include "catalog/merge.hpp"
#include "pipeline/generated_texts.hpp"
#include "project/catalogs.hpp"

#include <set>

namespace figrender {

/// Those that have a file or catalog at or below one of `paths`, which start at the root, with the
/// fragments that they include. All of them if there are no paths. Throws SetupError.
Families select_families(const Project& project, Families families,
                         const std::vector<std::string>& paths);

/// What the catalogs, twins and specs of a project say in `language`.
catalog::Memory translations_into(const Project& project, const SourceSet& set,
                                  const std::string& language);

/// The sources that each catalog translates, by the place that its path leads to.
using CatalogUsers = std::map<fs::path, std::vector<const Source*>>;
CatalogUsers catalog_users(const Project& project, const Families& families,
                           const std::string& language);

/// A catalog that is a link stays one. Throws InputError.
void write_catalog(const Project& project, const std::string& path, const std::string& text);

/// What `translate` would make of one file.
struct CatalogUpdate {
    std::string path;   ///< Empty if the figure needs no catalog.
    std::string reason; ///< Why it needs none.
    std::string text;   ///< Empty if the file is to stay as it is.
    std::size_t messages = 0;
    std::size_t fuzzy = 0;
    std::size_t empty = 0;
    std::vector<std::string> added;       ///< The messages that it lacks now.
    std::set<std::string> names_left_out; ///< Identifiers that are drawn, and have no entry.
};

/// For a file that is `old` now, or null if there is none, and is to be `next`. Throws InputError.
CatalogUpdate update_of(const Project& project, const std::string& path,
                        const catalog::Catalog* old, const catalog::Catalog& next,
                        const std::string& language);

std::set<std::string> names_without_entry(const catalog::Labels& labels,
                                          const catalog::Lookup& lookup);

/// For the catalog beside one figure. A damaged one is an error.
Result<CatalogUpdate> plan_catalog(const Project& project, const Family& family,
                                   const std::string& language, const catalog::Memory& memory,
                                   const CatalogUsers& users, GeneratedTexts& generated,
                                   bool asks_for_names);

} // namespace figrender
