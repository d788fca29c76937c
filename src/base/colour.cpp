#include "base/colour.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace figrender {
namespace {

/// Each name with its value after it.
constexpr std::string_view named_colours =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc"
    " bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a"
    " burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50"
    " cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b"
    " darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9"
    " darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00"
    " darkorchid#9932cc darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b"
    " darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3"
    " deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff"
    " firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc"
    " ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f"
    " grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0"
    " khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd"
    " lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2"
    " lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a"
    " lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899"
    " lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6"
    " magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3"
    " mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a"
    " mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa"
    " mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000"
    " olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa"
    " palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5"
    " peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080"
    " rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513"
    " salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0"
    " skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa"
    " springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347"
    " turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00"
    " yellowgreen#9acd32";

std::optional<Rgba> parse_hex_colour(std::string_view digits) {
    std::string full(digits);
    if (digits.size() == 3 || digits.size() == 4) {
        full.clear();
        for (const char digit : digits)
            full += {digit, digit};
    }
    if (full.size() == 6)
        full += "ff";
    unsigned value = 0;
    const char* const end = full.data() + full.size();
    if (full.size() != 8 || std::from_chars(full.data(), end, value, 16).ptr != end)
        return std::nullopt;
    return Rgba::of(value >> 8).with_alpha((value & 0xFF) / 255.0);
}

std::optional<Rgba> parse_colour_function(std::string_view text) {
    const bool is_hsl = text.starts_with("hsl");
    std::vector<double> parts;
    for (std::string_view word : words(text.substr(text.find('(') + 1), " ,/)")) {
        const auto number = take_number(word);
        if (!number)
            return std::nullopt;
        const double whole = word == "%" ? 100 : parts.size() == 3 ? 1 : is_hsl ? 100 : 255;
        parts.push_back(is_hsl && parts.empty() ? *number : std::clamp(*number / whole, 0.0, 1.0));
    }
    if (parts.size() != 3 && parts.size() != 4)
        return std::nullopt;
    return (is_hsl ? from_hsl(parts[0], parts[1], parts[2]) : Rgba{parts[0], parts[1], parts[2]})
        .with_alpha(parts.size() == 4 ? parts[3] : 1);
}

double luminance(const Rgba& colour) {
    return 0.2126 * to_linear(colour.red) + 0.7152 * to_linear(colour.green) +
           0.0722 * to_linear(colour.blue);
}

} // namespace

Rgba Rgba::of(unsigned rgb) {
    return {(rgb >> 16 & 0xFF) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb & 0xFF) / 255.0};
}

unsigned Rgba::rgb() const {
    const auto byte = [](double part) { return static_cast<unsigned>(std::lround(part * 255)); };
    return byte(red) << 16 | byte(green) << 8 | byte(blue);
}

Rgba Rgba::over(const Rgba& under) const {
    const auto mixed = [&](double own, double other) { return own * alpha + other * (1 - alpha); };
    return {mixed(red, under.red), mixed(green, under.green), mixed(blue, under.blue)};
}

std::optional<Rgba> parse_css_colour(std::string_view text) {
    const std::string colour = to_lower(trim(text));
    if (colour.starts_with('#'))
        return parse_hex_colour(colour.substr(1));
    if (colour.starts_with("rgb") || colour.starts_with("hsl"))
        return parse_colour_function(colour);
    const std::size_t name = named_colours.find(' ' + colour + '#');
    if (name == std::string_view::npos)
        return std::nullopt;
    return parse_hex_colour(named_colours.substr(name + colour.size() + 2, 6));
}

std::string to_css(const Rgba& colour) {
    const unsigned rgb = colour.rgb();
    if (colour.alpha == 1)
        return fmt::format("#{:06X}", rgb);
    return fmt::format("rgba({},{},{},{})", rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF,
                       format_number(colour.alpha));
}

Rgba from_hsl(double hue, double saturation, double lightness) {
    const auto part = [&](double offset) {
        const double turn = std::fmod(std::fmod(offset + hue / 30, 12) + 12, 12);
        return lightness - saturation * std::min(lightness, 1 - lightness) *
                               std::clamp(std::min(turn - 3, 9 - turn), -1.0, 1.0);
    };
    return {part(0), part(8), part(4)};
}

double to_linear(double part) {
    return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
}

double from_linear(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

double contrast(const Rgba& a, const Rgba& b) {
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

double Oklab::chroma() const {
    return std::sqrt(a * a + b * b);
}

Oklab to_oklab(const Rgba& colour) {
    const auto cone = [&](double red, double green, double blue) {
        return std::cbrt(red * to_linear(colour.red) + green * to_linear(colour.green) +
                         blue * to_linear(colour.blue));
    };
    const double l = cone(0.4122214708, 0.5363325363, 0.0514459929);
    const double m = cone(0.2119034982, 0.6806995451, 0.1073969566);
    const double s = cone(0.0883024619, 0.2817188376, 0.6299787005);
    return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
            1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
            0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

std::array<double, 3> linear_parts(const Oklab& colour) {
    const auto cone = [&](double along_a, double along_b) {
        const double root = colour.lightness + along_a * colour.a + along_b * colour.b;
        return root * root * root;
    };
    const double l = cone(0.3963377774, 0.2158037573);
    const double m = cone(-0.1055613458, -0.0638541728);
    const double s = cone(-0.0894841775, -1.2914855480);
    return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
            -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
            -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

Rgba to_rgba(Oklab colour) {
    const auto can_be_shown = [](double part) { return part > -0.0005 && part < 1.0005; };
    while (colour.chroma() > 0.001 && !std::ranges::all_of(linear_parts(colour), can_be_shown))
        colour = {colour.lightness, colour.a * 0.97, colour.b * 0.97};
    const auto [red, green, blue] = linear_parts(colour);
    const auto shown = [](double light) { return from_linear(std::clamp(light, 0.0, 1.0)); };
    return Rgba::of(Rgba{shown(red), shown(green), shown(blue)}.rgb());
}

} // namespace figrender
