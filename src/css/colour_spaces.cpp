#include "css/colour_spaces.hpp"

#include "base/colour.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace figrender::css {
namespace {

using Rows = std::array<Channels, 3>;
using Curve = double (*)(double);

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr Channels ones{1, 1, 1};

template <typename Function>
Channels each_of(const Channels& colour, const Function& function) {
    return {function(colour[0]), function(colour[1]), function(colour[2])};
}

double dot(const Channels& a, const Channels& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Channels cross(const Channels& a, const Channels& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Channels times(const Rows& rows, const Channels& colour) {
    return {dot(rows[0], colour), dot(rows[1], colour), dot(rows[2], colour)};
}

/// What `rows` turns into `colour`.
Channels solved(const Rows& rows, const Channels& colour) {
    const Rows columns{cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])};
    const auto part = [&](std::size_t i) {
        return dot({columns[0][i], columns[1][i], columns[2][i]}, colour) /
               dot(rows[0], columns[0]);
    };
    return {part(0), part(1), part(2)};
}

double unchanged(double part) {
    return part;
}

double signed_power(double part, double exponent) {
    return std::copysign(std::pow(std::abs(part), exponent), part);
}

/// One whose channels, once `decode` has made light of them, are mixed by `rows` into its base's.
ColourSpace mixed_space(std::string_view name, std::string_view channels, std::string_view base,
                        const Rows& rows, Curve decode = unchanged, Curve encode = unchanged) {
    return {name,
            channels,
            ones,
            base,
            [=](const Channels& own) { return times(rows, each_of(own, decode)); },
            [=](const Channels& mixed) { return each_of(solved(rows, mixed), encode); }};
}

Channels from_polar(const Channels& colour) {
    const auto [lightness, chroma, hue] = colour;
    return {lightness, chroma * std::cos(hue * radians_per_degree),
            chroma * std::sin(hue * radians_per_degree)};
}

Channels to_polar(const Channels& colour) {
    const auto [lightness, a, b] = colour;
    return {lightness, std::hypot(a, b), std::atan2(b, a) / radians_per_degree};
}

// CIE's Lab, whose curve is a cube root with a straight start.
constexpr Channels d50_white{0.96430, 1, 0.82510};
constexpr double lab_knee = 6.0 / 29;

Channels from_lab(const Channels& colour) {
    const double y = (colour[0] + 16) / 116;
    const Channels shares = each_of({y + colour[1] / 500, y, y - colour[2] / 200}, [](double root) {
        return root > lab_knee ? root * root * root : 3 * lab_knee * lab_knee * (root - 4.0 / 29);
    });
    return {shares[0] * d50_white[0], shares[1], shares[2] * d50_white[2]};
}

Channels to_lab(const Channels& colour) {
    const auto [x, y, z] =
        each_of({colour[0] / d50_white[0], colour[1], colour[2] / d50_white[2]}, [](double share) {
            return std::cbrt(share) > lab_knee ? std::cbrt(share)
                                               : share / (3 * lab_knee * lab_knee) + 4.0 / 29;
        });
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

Channels from_oklab(const Channels& colour) {
    return each_of(linear_parts({colour[0], colour[1], colour[2]}), from_linear);
}

Channels srgb_to_oklab(const Channels& colour) {
    const auto [lightness, a, b] = to_oklab({colour[0], colour[1], colour[2]});
    return {lightness, a, b};
}

double hue_of(const Channels& colour) {
    const auto [red, green, blue] = colour;
    const auto [least, most] = std::ranges::minmax(colour);
    if (most == least)
        return 0;
    const double spread = most - least;
    if (most == red)
        return 60 * (green - blue) / spread;
    return most == green ? 120 + 60 * (blue - red) / spread : 240 + 60 * (red - green) / spread;
}

Channels hsl_to_srgb(const Channels& colour) {
    const Rgba rgb = from_hsl(colour[0], std::max(colour[1], 0.0) / 100, colour[2] / 100);
    return {rgb.red, rgb.green, rgb.blue};
}

Channels to_hsl(const Channels& colour) {
    const auto [least, most] = std::ranges::minmax(colour);
    const double lightness = (least + most) / 2;
    const double room = std::min(lightness, 1 - lightness);
    return {hue_of(colour), room == 0 ? 0 : 100 * (most - lightness) / room, 100 * lightness};
}

Channels from_hwb(const Channels& colour) {
    const double whole = std::max(100.0, colour[1] + colour[2]);
    return each_of(hsl_to_srgb({colour[0], 100, 50}), [&](double pure) {
        return std::lerp(colour[1] / whole, 1 - colour[2] / whole, pure);
    });
}

Channels to_hwb(const Channels& colour) {
    const auto [least, most] = std::ranges::minmax(colour);
    return {hue_of(colour), 100 * least, 100 * (1 - most)};
}

std::vector<ColourSpace> all_spaces() {
    constexpr Rows same{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return {
        {"srgb", "rgb", ones},
        {"rgb",
         "rgb",
         {255, 255, 255},
         "srgb",
         [](const Channels& own) { return each_of(own, [](double part) { return part / 255; }); },
         [](const Channels& base) {
             return each_of(base, [](double part) { return part * 255; });
         }},
        {"hsl", "hsl", {0, 100, 100}, "srgb", hsl_to_srgb, to_hsl},
        {"hwb", "hwb", {0, 100, 100}, "srgb", from_hwb, to_hwb},
        {"oklab", "lab", {1, 0.4, 0.4}, "srgb", from_oklab, srgb_to_oklab},
        {"oklch", "lch", {1, 0.4, 0}, "oklab", from_polar, to_polar},
        {"lab", "lab", {100, 125, 125}, "xyz-d50", from_lab, to_lab},
        {"lch", "lch", {100, 150, 0}, "lab", from_polar, to_polar},
        mixed_space("srgb-linear", "rgb", "srgb", same, from_linear, to_linear),
        mixed_space("xyz", "xyz", "srgb-linear",
                    {{{3.240970, -1.537383, -0.498611},
                      {-0.969244, 1.875968, 0.041555},
                      {0.055630, -0.203977, 1.056972}}}),
        mixed_space("xyz-d65", "xyz", "xyz", same),
        mixed_space("xyz-d50", "xyz", "xyz",
                    {{{0.955473, -0.023098, 0.063259},
                      {-0.028370, 1.009995, 0.021041},
                      {0.012314, -0.020508, 1.330366}}}),
        mixed_space("display-p3", "rgb", "xyz",
                    {{{0.486571, 0.265668, 0.198217},
                      {0.228975, 0.691739, 0.079287},
                      {0, 0.045113, 1.043944}}},
                    to_linear, from_linear),
        mixed_space(
            "a98-rgb", "rgb", "xyz",
            {{{0.576669, 0.185558, 0.188229},
              {0.297345, 0.627364, 0.075291},
              {0.027031, 0.070689, 0.991338}}},
            [](double part) { return signed_power(part, 563.0 / 256); },
            [](double light) { return signed_power(light, 256.0 / 563); }),
        mixed_space(
            "prophoto-rgb", "rgb", "xyz-d50",
            {{{0.797767, 0.135181, 0.031348}, {0.288075, 0.711835, 0.000090}, {0, 0, 0.825105}}},
            [](double part) { return signed_power(part, 1.8); },
            [](double light) { return signed_power(light, 1 / 1.8); }),
        mixed_space(
            "rec2020", "rgb", "xyz",
            {{{0.636958, 0.144617, 0.168881},
              {0.262700, 0.677998, 0.059302},
              {0, 0.028073, 1.060985}}},
            [](double part) {
                return part < 0.0812 ? part / 4.5 : std::pow((part + 0.0993) / 1.0993, 1 / 0.45);
            },
            [](double light) {
                return light < 0.01805 ? light * 4.5 : 1.0993 * std::pow(light, 0.45) - 0.0993;
            })};
}

Channels to_srgb(const Channels& colour, const ColourSpace& from) {
    return from.base.empty() ? colour
                             : to_srgb(from.to_base(colour), *find_colour_space(from.base));
}

Channels from_srgb(const Channels& colour, const ColourSpace& to) {
    return to.base.empty() ? colour : to.from_base(from_srgb(colour, *find_colour_space(to.base)));
}

} // namespace

const ColourSpace* find_colour_space(std::string_view name) {
    static const std::vector<ColourSpace> spaces = all_spaces();
    const auto found = std::ranges::find(spaces, name, &ColourSpace::name);
    return found == spaces.end() ? nullptr : &*found;
}

Channels convert(const Channels& colour, const ColourSpace& from, const ColourSpace& to) {
    return &from == &to ? colour : from_srgb(to_srgb(colour, from), to);
}

} // namespace figrender::css
