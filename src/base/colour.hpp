#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace figrender {

/// In sRGB, each part from 0 to 1.
struct Rgba {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    static Rgba of(unsigned rgb);
    unsigned rgb() const; ///< 0xRRGGBB, rounded.
    Rgba with_alpha(double opacity) const { return {red, green, blue, opacity}; }

    /// Painted over an opaque colour.
    Rgba over(const Rgba& under) const;
};

/// A name, `#…`, or a plain `rgb()` or `hsl()`. `css/colours` turns any other into one of these.
std::optional<Rgba> parse_css_colour(std::string_view text);
std::string to_css(const Rgba& colour);

/// `hue` is in degrees, and the others are from 0 to 1.
Rgba from_hsl(double hue, double saturation, double lightness);

/// Between a part of an sRGB colour and the amount of light that it stands for.
double to_linear(double part);
double from_linear(double light);

/// As WCAG defines it, from 1 to 21.
double contrast(const Rgba& a, const Rgba& b);

/// A space in which equal steps look equal. `a` and `b` hold the hue, and grow with the chroma.
struct Oklab {
    double lightness = 0;
    double a = 0;
    double b = 0;

    double chroma() const;
};

Oklab to_oklab(const Rgba& colour);

/// Red, green and blue light. Some is below 0 or above 1 if sRGB cannot show the colour.
std::array<double, 3> linear_parts(const Oklab& colour);

/// Keeps lightness and hue, and gives up as much chroma as sRGB cannot show.
Rgba to_rgba(Oklab colour);

} // namespace figrender
