#pragma once

#include <array>
#include <cstdint>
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

} // namespace figrender::test
