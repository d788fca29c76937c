#pragma once

#include "base/colour.hpp"

#include <map>
#include <set>
#include <span>

namespace figrender::dark {

inline constexpr unsigned light_paper = 0xFFFFFF;

/// From 0xRRGGBB in the light picture to 0xRRGGBB in the dark one.
using Overrides = std::map<unsigned, unsigned>;

/// What lies under a point, in the light picture and in the dark one.
struct Backdrop {
    Rgba light;
    Rgba dark;
    bool is_bare = false; ///< Nothing is painted there, so it is the page.
};

struct Ink {
    Rgba colour;
    bool is_readable = true; ///< Otherwise it is the best that one colour can do.
};

/// The dark colours of one picture.
class Palette {
public:
    explicit Palette(Overrides overrides);

    /// Two colours never become one, unless the overrides say so.
    Rgba operator()(const Rgba& light);

    /// For text: the colour nearest to its usual one that can be read on all of `backdrops`.
    Ink ink(const Rgba& light, double opacity, std::span<const Backdrop> backdrops);

    /// For one letter: as `ink`, but it does not settle for a contrast that is only readable.
    Rgba strongest_ink(const Rgba& light, double opacity, const Backdrop& backdrop);

private:
    Overrides colours_;
    std::set<unsigned> taken_;
};

} // namespace figrender::dark
