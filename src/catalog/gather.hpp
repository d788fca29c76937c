#pragma once

// Moving the catalogs that lie beside sources into the shared one, with no picture changed.

#include "catalog/shared.hpp"

namespace figrender::catalog {

/// `shared`, with all that the catalogs beside the selected sharers say. The commonest wording of a
/// message becomes the general one, and a figure that differs gets an entry of its own.
Catalog gather(const Catalog& shared, const std::vector<Sharer>& sharers);

/// Why `sharer` would be drawn otherwise by `shared` alone than with the catalog beside it. Nothing
/// if that catalog can go.
std::optional<Diagnostic> why_needed(const Sharer& sharer, const Catalog& shared);

} // namespace figrender::catalog
