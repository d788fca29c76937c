#pragma once

// A drawing may hold one label as several pieces, and older catalogs have an entry for each.

#include "catalog/catalog.hpp"

namespace figrender::catalog {

/// The entry that `label` would have, made from those of its pieces. Nothing if it has one of its
/// own, or if none of its pieces is translated.
std::optional<Message> joined_entry(const Catalog& catalog, const Label& label);

/// `labels`, with its pieces in the place of each that `catalog` translates piece by piece.
Labels as_listed_in(const Catalog& catalog, const Labels& labels);

/// `catalog` with the joined entries of `labels`. One with an unfinished piece is fuzzy.
Catalog with_pieces_joined(const Catalog& catalog, const Labels& labels);

} // namespace figrender::catalog
