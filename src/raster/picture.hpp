#pragma once

#include "base/diagnostic.hpp"
#include "svg/geometry.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::raster {

/// Text that a PDF holds to be searched and copied. What is seen is outlines.
struct PlacedText {
    std::string text;
    svg::Matrix matrix;    ///< From ems, with 0, 0 at the start of the baseline.
    double length = 0;     ///< In ems.
    std::size_t group = 0; ///< A number for each named element or edge.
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

/// Whether it has colours of its own for a dark page.
bool follows_page(std::string_view svg);

/// As `outline_picture`, with those colours.
Picture outline_dark_picture(std::string_view svg, const FontSet& fonts,
                             const std::string& language = {});

/// An SVG of exactly `width` by `height` with `picture`, magnified by `scale`, at its top left.
std::string on_canvas(const Picture& picture, double scale, double width, double height);

/// What `on_canvas` could not put in terms that librsvg knows.
Diagnostics what_cannot_be_respelled(const Picture& picture);

} // namespace figrender::raster
