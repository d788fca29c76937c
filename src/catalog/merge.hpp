#pragma once

#include "catalog/successor.hpp"

namespace figrender::catalog {

/// `old`, a catalog beside its sources, brought up to date with them. Drawn identifiers get entries
/// only if `asks_for_names`.
Catalog merge(const Catalog& old, const std::vector<Original>& originals, const Memory& memory,
              bool asks_for_names = false);

/// The catalog that gives each of `original`'s labels the text of its counterpart in `twin`, which
/// has as many. The comments and other translations of `old` are kept.
Catalog pair_up(const Original& original, const Labels& twin, const Catalog& old);

} // namespace figrender::catalog
