#include "producers/spec/reading/colour.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <charconv>

namespace figrender::spec {
namespace {

unsigned channel(Colour colour, unsigned shift) {
    return (colour.rgb >> shift) & 0xFF;
}

} // namespace

std::optional<Colour> parse_colour(std::string_view text) {
    const std::string name = to_lower(trim(text));
    if (name == "none")
        return no_colour;
    if (name == "white" || name == "black")
        return name == "white" ? white : black;
    if (!name.starts_with('#') || (name.size() != 4 && name.size() != 7))
        return std::nullopt;
    std::string digits;
    for (const char digit : name.substr(1))
        digits.append(name.size() == 4 ? 2 : 1, digit);
    Colour colour;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, colour.rgb, 16).ptr != end)
        return std::nullopt;
    return colour;
}

std::string to_string(Colour colour) {
    return colour.is_none ? "none" : fmt::format("#{:06X}", colour.rgb);
}

Colour mix(Colour from, Colour to, unsigned percent) {
    Colour mixed;
    for (const unsigned shift : {16U, 8U, 0U})
        mixed.rgb |= (channel(from, shift) * (100 - percent) + channel(to, shift) * percent) / 100
                     << shift;
    return mixed;
}

bool is_dark(Colour colour) {
    const unsigned luma = // ITU-R BT.601
        (299 * channel(colour, 16) + 587 * channel(colour, 8) + 114 * channel(colour, 0)) / 1000;
    return luma < 135;
}

} // namespace figrender::spec
