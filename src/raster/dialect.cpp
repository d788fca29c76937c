#include "raster/dialect.hpp"

#include "base/strings.hpp"
#include "svg/css.hpp"
#include "svg/geometry.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace figrender::raster {
namespace {

using svg::Node;

/// Replaces each `var(--name, fallback)`, innermost first.
std::string with_values(std::string text, const svg::Attributes& variables) {
    constexpr std::string_view opening = "var(";
    constexpr std::size_t longest = 4096; // Variables made of variables can double at each step.
    for (std::size_t start = text.size();
         start > 0 && (start = text.rfind(opening, start - 1)) != std::string::npos;) {
        const std::size_t first = start + opening.size();
        std::size_t end = first;
        for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ')'); ++end)
            depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
        const std::size_t comma = std::min(text.find(',', first), end);
        const auto known = variables.find(trim(text.substr(first, comma - first)));
        const std::string fallback = comma < end ? text.substr(comma + 1, end - comma - 1) : "";
        text.replace(start, end + 1 - start,
                     trim(known == variables.end() ? fallback : known->second.substr(0, longest)));
    }
    return text;
}

void spell_out_variables(Node& element, svg::Attributes variables) {
    for (const svg::Declaration& declaration : svg::parse_declarations(element.get("style"), 0))
        if (declaration.property.starts_with("--"))
            variables[declaration.property] = with_values(declaration.value, variables);
    for (auto& [name, value] : element.attributes)
        if (name != "href" && contains(value, "var("))
            value = with_values(value, variables);
    for (Node& child : element.children)
        spell_out_variables(child, variables);
}

Node reversed_copy(Node marker) {
    marker.attributes["id"] += "-start";
    marker.attributes["overflow"] = "visible";
    const auto reference = [&](const char* name) {
        return format_number(svg::parse_length(marker.get(name), 16, 0).value_or(0));
    };
    const std::string turn = fmt::format("rotate(180 {} {})", reference("refX"), reference("refY"));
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
    spell_out_variables(root, {});
    spell_out_reversed_markers(root);
    svg::for_each_element(root, spell_out_drop_shadows);
}

} // namespace figrender::raster
