#pragma once

// Reads font files. Fontconfig is only ever asked about a named file, with no configuration loaded,
// so the host's fonts and rules have no way in.

#include "base/result.hpp"
#include "text/face.hpp"

#include <climits>

namespace figrender {

inline constexpr unsigned every_face = UINT_MAX;

/// The faces of a font file, with the named instances of a variable font. One face of a CJK
/// collection costs a tenth of all.
std::vector<FaceInfo> list_faces(const std::filesystem::path& file, unsigned index = every_face);

/// Whether a TrueType or OpenType file, or a collection, holds all that its directory lists.
/// HarfBuzz and FreeType both pass over a table that is cut off, and then draw nothing.
bool has_all_its_tables(std::string_view font);

/// For all the fonts that one picture embeds, once unpacked.
inline constexpr std::size_t max_embedded_font_bytes = std::size_t{64} << 20;

/// A TrueType, OpenType, WOFF or WOFF2 file, as one of the first two and no larger than `room`.
/// The error completes "the font …".
Result<std::string> decode_web_font(const std::string& file, std::size_t room);

} // namespace figrender
