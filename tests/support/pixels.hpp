#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

namespace figrender::test {

using Colour = std::array<std::uint8_t, 4>; ///< Red, green, blue and opacity.

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<Colour> colours; ///< Row by row.

    const Colour& at(int x, int y) const { return colours.at(y * width + x); }
};

/// Throws if `png` is not one.
Pixels decode_png(std::string_view png);

/// How far apart two pictures are, from 0 to 255: the largest difference in any channel between
/// their mean colours over squares of `square` pixels. Averaging forgives anti-aliasing; taking the
/// worst square keeps one misplaced label from drowning in a large picture. Throws if sizes differ.
int worst_difference(const Pixels& a, const Pixels& b, int square = 1);

/// Pairs of a label and what it touches: a label with a higher number, or this.
inline constexpr int touches_a_line = -1;
using Contacts = std::set<std::pair<int, int>>;

/// In `ink`, each label's glyphs have its number as their colour. `rest` is the picture without
/// them, where a line is any sudden change of colour, and the border.
Contacts contacts_in(const Pixels& ink, const Pixels& rest);

} // namespace figrender::test
