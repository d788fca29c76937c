#pragma once

// The adapter for fontconfig. It is only ever asked about a named file, with no configuration
// loaded, so the host's fonts and rules have no way in.

#include "text/face.hpp"

namespace figrender {

/// Every face of a font file, with the named instances of a variable font.
std::vector<FaceInfo> list_faces(const std::filesystem::path& file);

/// One face of a collection, at a tenth of the cost of listing a CJK collection.
std::optional<FaceInfo> describe_face(const std::filesystem::path& file, unsigned index);

} // namespace figrender
