#pragma once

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

/// A CSS colour: a name, `#…`, `rgb()` or `hsl()`.
std::optional<Rgba> parse_css_colour(std::string_view text);
std::string to_css(const Rgba& colour);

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

/// Keeps lightness and hue, and gives up as much chroma as sRGB cannot show.
Rgba to_rgba(Oklab colour);

} // namespace figrender
