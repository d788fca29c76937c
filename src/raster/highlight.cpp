#include "raster/highlight.hpp"

#include <algorithm>
#include <vector>

namespace figrender::raster {
namespace {

/// From 0 to 255, on white paper. The eye weighs red, green and blue about 3 to 6 to 1.
std::uint32_t darkness(Pixel pixel) {
    const auto channel = [&](int shift) { return pixel >> shift & 0xFF; };
    return channel(24) - (3 * channel(16) + 6 * channel(8) + channel(0)) / 10;
}

Pixel faded(Pixel pixel, bool is_near_change) {
    constexpr Pixel white = 0xFFFFFFFF;
    constexpr Pixel yellow = 0xFFFFF0A0;
    return (is_near_change ? yellow : white) - darkness(pixel) / 4 * 0x010101;
}

/// The square tiles of a picture that hold a change or touch one that does.
class Surroundings {
public:
    Surroundings(std::size_t width, std::size_t height)
        : width_(width), side_(std::max<std::size_t>(8, width / 64)), columns_(width / side_ + 3),
          marked_(columns_ * (height / side_ + 3)) {}

    void mark(std::size_t pixel) {
        const std::size_t tile = tile_of(pixel);
        for (const std::size_t middle : {tile - columns_, tile, tile + columns_})
            marked_[middle - 1] = marked_[middle] = marked_[middle + 1] = true;
    }

    bool contain(std::size_t pixel) const { return marked_[tile_of(pixel)]; }

private:
    /// A spare tile on each side gives every real one eight neighbours.
    std::size_t tile_of(std::size_t pixel) const {
        return (pixel / width_ / side_ + 1) * columns_ + pixel % width_ / side_ + 1;
    }

    std::size_t width_, side_, columns_;
    std::vector<bool> marked_;
};

} // namespace

std::size_t highlight_changes(std::span<const Pixel> before, std::span<Pixel> after,
                              std::size_t width) {
    Surroundings surroundings(width, after.size() / width);
    std::size_t changed = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] != before[i]) {
            surroundings.mark(i);
            ++changed;
        }
    }
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i])
            after[i] = faded(after[i], surroundings.contain(i));
        else
            after[i] = darkness(after[i]) < darkness(before[i]) ? lighter_colour : darker_colour;
    }
    return changed;
}

} // namespace figrender::raster
