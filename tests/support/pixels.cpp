#include "support/pixels.hpp"

#include <png.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace figrender::test {

Pixels decode_png(std::string_view png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0)
        throw std::runtime_error(image.message);
    image.format = PNG_FORMAT_RGBA;
    Pixels pixels{static_cast<int>(image.width), static_cast<int>(image.height),
                  std::vector<Colour>(std::size_t{image.width} * image.height)};
    if (png_image_finish_read(&image, nullptr, pixels.colours.data(), 0, nullptr) == 0)
        throw std::runtime_error(image.message);
    return pixels;
}

int worst_difference(const Pixels& a, const Pixels& b, int square) {
    if (a.width != b.width || a.height != b.height)
        throw std::runtime_error("the pictures differ in size");
    const int columns = a.width / square + 1;
    std::vector<std::array<int, 4>> sums(columns * (a.height / square + 1));
    for (int i = 0; i < a.width * a.height; ++i) {
        auto& sum = sums[i / a.width / square * columns + i % a.width / square];
        for (std::size_t channel = 0; channel < sum.size(); ++channel)
            sum[channel] += a.colours[i][channel] - b.colours[i][channel];
    }
    int worst = 0;
    for (const auto& sum : sums)
        for (const int channel : sum)
            worst = std::max(worst, std::abs(channel));
    return worst / (square * square);
}

} // namespace figrender::test
