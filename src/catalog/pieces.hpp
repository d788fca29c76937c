#pragma once

// A drawing may hold one label as several pieces, and older catalogs have an entry for each. A
// shared catalog never has: there a piece would be taken for the whole label of another figure.

#include "catalog/lookup.hpp"

namespace figrender::catalog {

/// The entry that `label` would have, made from those of its pieces. Nothing if it has one of its
/// own, or if none of its pieces is translated.
std::optional<Message> joined_entry(const Lookup& lookup, const Label& label);

/// `labels`, with its pieces in the place of each that is translated piece by piece.
Labels as_listed_in(const Lookup& lookup, const Labels& labels);

/// `catalog` with the joined entries of `labels`. One with an unfinished piece is fuzzy.
Catalog with_pieces_joined(const Catalog& catalog, const Labels& labels);

} // namespace figrender::catalog
