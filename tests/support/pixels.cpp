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

Contacts contacts_in(const Pixels& ink, const Pixels& rest) {
    constexpr int sudden = 16;
    const auto label_at = [&](int x, int y) {
        const auto [red, green, blue, opacity] = ink.at(x, y);
        return opacity == 255 ? red << 16 | green << 8 | blue : 0;
    };
    const auto differ_on_white = [](const Colour& a, const Colour& b) {
        return std::ranges::any_of(std::array{0, 1, 2}, [&](int channel) {
            return std::abs((255 - a[channel]) * a[3] - (255 - b[channel]) * b[3]) > sudden * 255;
        });
    };
    Contacts contacts;
    for (int i = 0; i < ink.width * ink.height; ++i) {
        const int x = i % ink.width;
        const int y = i / ink.width;
        const int label = label_at(x, y);
        for (int side = 0; label != 0 && side < 4; ++side) {
            const int next_x = x + std::array{1, -1, 0, 0}[side];
            const int next_y = y + std::array{0, 0, 1, -1}[side];
            if (next_x < 0 || next_y < 0 || next_x == ink.width || next_y == ink.height ||
                differ_on_white(rest.at(x, y), rest.at(next_x, next_y)))
                contacts.emplace(label, touches_a_line);
            else if (const int other = label_at(next_x, next_y); other > label)
                contacts.emplace(label, other);
        }
    }
    return contacts;
}

} // namespace figrender::test
