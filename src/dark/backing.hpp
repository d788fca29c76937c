#pragma once

// What shows through an image, as round a sprite, must stay as light as it was. So in the dark such
// an image lies on a backing.

#include "dark/backdrops.hpp"

namespace figrender::dark {

struct Backing {
    std::string colour;

    /// It follows the image's own outline, since a rectangle would cover something.
    bool is_halo = false;
    std::vector<Rect> labels; ///< Those that lie on the image, in its units. A halo takes them in.
};

bool may_be_see_through(const Node& image);

/// `image` is one of `paintwork`.
Backing backing_for(const Painted& image, const std::vector<Painted>& paintwork,
                    std::string colour);

/// A clear rectangle in the place of the image.
Node backing_rect(const Node& image);

/// A group with the image on that rectangle.
Node backed(Node image, Node rect, const Backing& backing);

} // namespace figrender::dark
