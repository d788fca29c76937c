#pragma once

#include <string_view>

namespace figrender {

/// Whether a TrueType or OpenType file, or a collection, holds all that its directory lists.
/// HarfBuzz and FreeType both pass over a table that is cut off, and then draw nothing.
bool has_all_its_tables(std::string_view font);

} // namespace figrender
