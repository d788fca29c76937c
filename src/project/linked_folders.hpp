#pragma once

// A site may show one language's drawings in another through a link to their folder. A translation
// would then land on its original.

#include "project/sources.hpp"

namespace figrender {

/// The link to a folder through which `output`, of the catalog `source`, is the file that it
/// translates.
std::optional<fs::path> link_to_original(const FileTree& files, const Source& source,
                                         const std::string& output);

/// For an `output` that would be the file of `drawing`, through such a link or otherwise.
Diagnostic error_for_landing_on(const Source& drawing, const FileTree& files, const Source& source,
                                const std::string& output);

/// Replaces `link` by a folder with a link to each thing that it showed, other than catalogs.
/// Throws InputError.
void split_link(const FileTree& files, const fs::path& link);

} // namespace figrender
