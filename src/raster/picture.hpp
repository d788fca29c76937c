#pragma once

#include "svg/tree.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::raster {

/// An SVG that stands alone and needs no font: all of its text is outlines.
struct Picture {
    svg::Node root;
    double width = 0; ///< In CSS pixels.
    double height = 0;
};

/// Drops the hidden text of one of our outputs, and outlines the visible text of any other SVG.
/// `language` serves if the SVG declares none. Throws InputError, with a line but no path.
Picture outline_picture(std::string_view svg, const FontSet& fonts,
                        const std::string& language = {});

/// An SVG of exactly `width` by `height` with `picture`, magnified by `scale`, at its top left.
std::string on_canvas(const Picture& picture, double scale, double width, double height);

} // namespace figrender::raster
