#pragma once

// The adapter for fontconfig. It is only ever asked about a named file, with no configuration
// loaded, so the host's fonts and rules have no way in.

#include "text/face.hpp"

#include <climits>

namespace figrender {

inline constexpr unsigned every_face = UINT_MAX;

/// The faces of a font file, with the named instances of a variable font. One face of a CJK
/// collection costs a tenth of all.
std::vector<FaceInfo> list_faces(const std::filesystem::path& file, unsigned index = every_face);

} // namespace figrender
