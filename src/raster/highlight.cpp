#include "raster/highlight.hpp"

namespace figrender::raster {
namespace {

/// From 0 to 255, on white paper.
std::uint32_t darkness(Pixel pixel) {
    const auto channel = [&](int shift) { return pixel >> shift & 0xFF; };
    return channel(24) - (3 * channel(16) + 6 * channel(8) + channel(0)) / 10;
}

Pixel faded(Pixel pixel) {
    return 0xFFFFFFFF - darkness(pixel) / 4 * 0x010101;
}

} // namespace

std::size_t highlight_changes(std::span<const Pixel> before, std::span<Pixel> after) {
    std::size_t changed = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i]) {
            after[i] = faded(after[i]);
            continue;
        }
        ++changed;
        after[i] = darkness(after[i]) < darkness(before[i]) ? lighter_colour : darker_colour;
    }
    return changed;
}

} // namespace figrender::raster
