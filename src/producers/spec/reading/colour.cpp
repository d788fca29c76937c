#include "producers/spec/reading/colour.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <charconv>

namespace figrender::spec {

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

} // namespace figrender::spec
