#pragma once

// Generators that could draw a site's pictures from their sources. Switching one on changes those
// pictures, so that is left to the user.

#include "adopt/picture_places.hpp"

namespace figrender {

struct Proposal {
    std::string reason; ///< Such as "d2 can draw 12 .d2 files".
    std::string stanza;

    /// Globs for the pictures that it would replace, which must be excluded first.
    std::vector<std::string> replaced;
};

/// For the files of Mermaid, D2 and WaveDrom, and for scripts that write SVG, that no generator has
/// yet.
std::vector<Proposal> propose_generators(const Project& project, const Shown& shown,
                                         const PicturePlaces& places,
                                         const std::vector<std::string>& files);

} // namespace figrender
