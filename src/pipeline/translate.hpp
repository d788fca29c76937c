#pragma once

#include "base/result.hpp"
#include "catalog/merge.hpp"
#include "project/sources.hpp"

#include <set>

namespace figrender {

/// The files of one figure or fragment that can be translated, by language.
struct Family {
    std::vector<Source> files; ///< In the order of `languages`. Catalogs translate the first.
    std::vector<Source> catalogs;

    /// Null if there is none. A spec is in no one language.
    const Source* file_in(const std::string& language) const;
    const Source* catalog_in(const std::string& language) const;
};

std::vector<Family> find_families(const Config& config, const SourceSet& set);

/// Those that have a file or catalog at or below one of `paths`, which start at the root, with the
/// fragments that they include. All of them if there are no paths. Throws SetupError.
std::vector<Family> select_families(const Project& project, std::vector<Family> families,
                                    const std::vector<std::string>& paths);

/// What the catalogs, twins and specs of a project say in `language`.
catalog::Memory translations_into(const Project& project, const std::vector<Family>& families,
                                  const std::string& language);

struct CatalogUpdate {
    std::string path; ///< Empty if the figure needs no catalog.
    bool is_written = false;
    std::size_t messages = 0;
    std::size_t fuzzy = 0;
    std::size_t empty = 0;
    std::set<std::string> names_left_out; ///< Identifiers that are drawn, and have no entry.
};

/// Creates or updates one catalog. A damaged one is left as it is.
Result<CatalogUpdate> update_catalog(const Project& project, const Family& family,
                                     const std::string& language, const catalog::Memory& memory,
                                     bool asks_for_names);

} // namespace figrender
