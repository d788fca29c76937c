#pragma once

#include "base/result.hpp"

namespace figrender {

/// Whether a TrueType or OpenType file, or a collection, holds all that its directory lists.
/// HarfBuzz and FreeType both pass over a table that is cut off, and then draw nothing.
bool has_all_its_tables(std::string_view font);

/// For all the fonts that one picture embeds, once unpacked.
inline constexpr std::size_t max_embedded_font_bytes = std::size_t{64} << 20;

/// A TrueType, OpenType, WOFF or WOFF2 file, as one of the first two and no larger than `room`.
/// The error completes "the font …".
Result<std::string> decode_web_font(const std::string& file, std::size_t room);

} // namespace figrender
