#pragma once

#include "base/result.hpp"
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

struct CatalogUpdate {
    std::string path;   ///< Empty if the figure needs no catalog.
    std::string reason; ///< Why it needs none.
    bool is_written = false;
    std::size_t messages = 0;
    std::size_t fuzzy = 0;
    std::size_t empty = 0;
    std::set<std::string> names_left_out; ///< Identifiers that are drawn, and have no entry.
};

/// Creates or updates one catalog. A damaged one is left as it is.
Result<CatalogUpdate> update_catalog(const Project& project, const Family& family,
                                     const std::string& language, const catalog::Memory& memory,
                                     const CatalogUsers& sharers, GeneratedTexts& generated,
                                     bool asks_for_names);

} // namespace figrender
