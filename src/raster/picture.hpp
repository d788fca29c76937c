#pragma once

#include "dark/palette.hpp"
#include "svg/geometry.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::raster {

/// Text that a PDF holds to be searched and copied. What is seen is outlines.
struct PlacedText {
    std::string text;
    svg::Matrix matrix; ///< From ems, with 0, 0 at the start of the baseline.
    double length = 0;  ///< In ems.
};

svg::Rect box_of(const PlacedText& text);

/// An SVG that stands alone and needs no font: all of its text is outlines.
struct Picture {
    svg::Node root;
    double width = 0; ///< In CSS pixels.
    double height = 0;
    std::vector<PlacedText> texts; ///< In the units of its viewBox.

    /// From those units to CSS pixels.
    svg::Matrix to_pixels() const { return svg::fitting_of(root, {0, 0, width, height}); }
};

/// Drops the hidden text of one of our outputs, and outlines the visible text of any other SVG.
/// `language` serves if the SVG declares none. Throws InputError, with a line but no path.
Picture outline_picture(std::string_view svg, const FontSet& fonts,
                        const std::string& language = {});

/// The same, as it looks on a dark page. A figure that says nothing of that is turned dark here.
Picture outline_dark_picture(std::string_view svg, const FontSet& fonts,
                             const dark::Overrides& overrides, const std::string& language = {});

/// An SVG of exactly `width` by `height` with `picture`, magnified by `scale`, at its top left.
std::string on_canvas(const Picture& picture, double scale, double width, double height);

} // namespace figrender::raster
