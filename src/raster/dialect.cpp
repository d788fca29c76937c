#include "raster/dialect.hpp"

#include "base/strings.hpp"
#include "svg/geometry.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace figrender::raster {
namespace {

using svg::Node;

Node reversed_copy(Node marker) {
    marker.attributes["id"] += "-start";
    marker.attributes["overflow"] = "visible";
    const std::string turn =
        fmt::format("rotate(180 {} {})", format_number(length_in(marker, "refX")),
                    format_number(length_in(marker, "refY")));
    marker.children = {{"g", {{"transform", turn}}, std::move(marker.children)}};
    return marker;
}

void spell_out_reversed_markers(Node& root) {
    std::set<std::string, std::less<>> reversed;
    svg::for_each_element(root, [&](Node& parent) {
        std::vector<Node> copies;
        for (Node& marker : parent.children) {
            if (marker.name != "marker" || marker.get("orient") != "auto-start-reverse")
                continue;
            marker.attributes["orient"] = "auto";
            reversed.insert(fmt::format("url(#{})", marker.get("id")));
            copies.push_back(reversed_copy(marker));
        }
        parent.children.insert(parent.children.end(), copies.begin(), copies.end());
    });
    svg::for_each_element(root, [&](Node& element) {
        if (const auto start = element.get("marker-start"); reversed.contains(start))
            element.attributes["marker-start"] = replace_all(start, ")", "-start)");
    });
}

/// The primitives that Filter Effects defines `<feDropShadow>` to stand for.
std::vector<Node> drop_shadow_steps(Node shadow) {
    const auto setting = [&](const char* name, const char* usual) {
        return std::pair(name, shadow.take(name).value_or(usual));
    };
    svg::Attributes input = {{"result", "shadow-input"}};
    if (const auto name = shadow.take("in"))
        input["in"] = *name;
    std::vector<Node> steps{
        {"feOffset", input},
        {"feGaussianBlur", {setting("stdDeviation", "2")}},
        {"feOffset", {setting("dx", "2"), setting("dy", "2"), {"result", "shadow-shape"}}},
        {"feFlood", {setting("flood-color", "black"), setting("flood-opacity", "1")}},
        {"feComposite", {{"in2", "shadow-shape"}, {"operator", "in"}, {"result", "shadow"}}}};
    steps.push_back(
        {"feMerge",
         shadow.attributes,
         {{"feMergeNode", {{"in", "shadow"}}}, {"feMergeNode", {{"in", "shadow-input"}}}}});
    return steps;
}

void spell_out_drop_shadows(Node& element) {
    if (element.name != "filter")
        return;
    for (Node& primitive : std::exchange(element.children, {})) {
        const auto steps = primitive.name == "feDropShadow" ? drop_shadow_steps(primitive)
                                                            : std::vector{primitive};
        element.children.insert(element.children.end(), steps.begin(), steps.end());
    }
}

} // namespace

void spell_out_for_librsvg(Node& root) {
    spell_out_reversed_markers(root);
    svg::for_each_element(root, spell_out_drop_shadows);
}

} // namespace figrender::raster
