#pragma once

#include "dark/palette.hpp"
#include "shapes/paintwork.hpp"

namespace figrender::dark {

using shapes::Painted;
using svg::Node;
using svg::Point;
using svg::Rect;

/// Whether it is text that is seen.
bool is_ink(const Painted& painted);

/// Tells what lies under a point of a picture, as its shapes are painted one by one.
class Backdrops {
public:
    Backdrops(const Node& root, Palette& palette);

    /// The shape must outlive this. With `keeps_colour`, it is the same in the dark picture.
    void paint(const Painted& shape, bool keeps_colour);

    /// One, or where a gradient lies, one for each of its ends. None over an image, whose colours
    /// are not known.
    std::vector<Backdrop> at(Point point) const;

private:
    struct Layer {
        const Painted* shape = nullptr;
        std::vector<Backdrop> colours; ///< None for an image.
    };

    std::vector<Rgba> colours_of(const std::string& paint) const;
    std::size_t strip_at(double y) const;

    Palette& palette_;
    Rect picture_;
    Backdrop paper_;
    std::map<std::string, const Node*, std::less<>> gradients_;
    std::vector<Layer> layers_;
    std::vector<std::vector<std::size_t>> strips_; ///< The layers that reach into each, in order.
};

} // namespace figrender::dark
