#include "review/comparing/dark_changes.hpp"

#include "base/colour.hpp"
#include "css/declarations.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

void add_colours(const svg::Node& light, const svg::Node& dark, DarkColours& colours) {
    for (const std::string property : {"fill", "stroke", "color", "stop-color", "flood-color"})
        if (const auto from = parse_css_colour(light.get(property)),
            to = parse_css_colour(dark.get(property));
            from && to)
            colours[(light.get("pointer-events") == "none" ? "text " : "shape ") + to_css(*from)]
                .insert(to->rgb());
    for (std::size_t i = 0; i < std::min(light.children.size(), dark.children.size()); ++i)
        add_colours(light.children[i], dark.children[i], colours);
}

/// A dark colour is nudged when another light one comes to want it too.
bool is_nearly(unsigned colour, unsigned other) {
    constexpr unsigned nudged_bits = 0x030303;
    return (colour | nudged_bits) == (other | nudged_bits);
}

} // namespace

DarkColours dark_colours_of(const svg::Node& light, const svg::Node& dark) {
    DarkColours colours;
    add_colours(light, dark, colours);
    if (const auto paper = parse_css_colour(css::background_of(dark)))
        colours["paper " + css::background_of(light)].insert(paper->rgb());
    return colours;
}

bool dark_colours_differ(const DarkColours& before, const DarkColours& after) {
    return std::ranges::any_of(before, [&](const auto& old) {
        const auto fresh = after.find(old.first);
        return fresh != after.end() &&
               std::ranges::find_first_of(old.second, fresh->second, is_nearly) == old.second.end();
    });
}

} // namespace figrender::review
