#include "producers/plantuml/cleanup.hpp"

#include "base/colour.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "dark/dark.hpp"
#include "producers/plantuml/names.hpp"
#include "svg/geometry.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"
#include "typeset/style.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::plantuml {
namespace {

std::string round_numbers(std::string_view text) {
    std::string rounded;
    while (!text.empty()) {
        const bool at_number = is_ascii_digit(text.front()) || text.front() == '-';
        if (const auto number = at_number ? take_number(text) : std::nullopt) {
            rounded += format_number(*number, 2);
        } else {
            rounded += text.front();
            text.remove_prefix(1);
        }
    }
    return rounded;
}

void clean_element(svg::Node& element) {
    std::erase_if(element.attributes, [](const auto& attribute) {
        return is_one_of(attribute.first,
                         {"codeLine", "contentStyleType", "zoomAndPan", "version"});
    });
    for (auto& [name, value] : element.attributes)
        if (is_one_of(name, {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "rx", "ry", "width",
                             "height", "points", "d"}))
            value = round_numbers(value);
    for (svg::Node& child : element.children)
        child.text = svg::xml_characters(child.text);
    // For the font Roboto, PlantUML imports a style sheet from the web.
    std::erase_if(element.children, [](const svg::Node& child) {
        return (child.name == "style" && svg::text_of(child).starts_with("@import")) ||
               (child.name == "defs" && child.children.empty());
    });
}

/// PlantUML makes room for text only down to its baseline, which cuts off a Gantt chart's last row.
void make_room_for_descenders(svg::Node& root) {
    const auto box = svg::view_box(root);
    double bottom = 0;
    svg::for_each_element(root, [&](const svg::Node& text) {
        if (text.name == "text" && !text.has("transform"))
            bottom = std::max(bottom, parse_number(text.get("y")).value_or(0) +
                                          parse_number(text.get("font-size")).value_or(0) / 4);
    });
    // Further out it is a sprite's text, in units of its own.
    constexpr double most_needed = 12;
    if (!box || bottom <= box->height || bottom > box->height + most_needed)
        return;
    const std::string height = format_number(std::ceil(bottom));
    root.attributes["viewBox"] = "0 0 " + format_number(box->width) + ' ' + height;
    if (root.has("height"))
        root.attributes["height"] = height + "px";
}

/// PlantUML leaves a white or black background to CSS, which only browsers paint.
void paint_background(svg::Node& root) {
    if (const std::string colour = css::background_of(root);
        is_one_of(colour, {"#FFFFFF", "#FFF", "#000000", "#000"}))
        root.children.insert(std::ranges::find(root.children, "g", &svg::Node::name),
                             {"rect", {{"width", "100%"}, {"height", "100%"}, {"fill", colour}}});
}

/// Inlined in a narrow page, PlantUML's root would be squeezed at its full height.
void scale_like_an_image(svg::Node& root) {
    if (root.get("preserveAspectRatio") == "none")
        root.take("preserveAspectRatio");
    const std::string colour = css::background_of(root);
    root.attributes["style"] =
        "max-width:100%;height:auto" + (colour.empty() ? "" : ";background:" + colour);
}

/// An emoji or a coloured icon is a run of shapes with no outline, as nothing else of PlantUML's
/// is.
void note_pictures(svg::Node& parent) {
    const auto is_piece = [](const svg::Node& node) {
        return is_one_of(node.name, {"path", "ellipse"}) && !node.has("style") &&
               !node.has("stroke");
    };
    const auto has_hue = [](const svg::Node& node) {
        return to_oklab(parse_css_colour(node.get("fill")).value_or(Rgba())).chroma() > 0.01;
    };
    std::vector<svg::Node>& nodes = parent.children;
    for (auto first = nodes.begin();
         (first = std::find_if(first, nodes.end(), is_piece)) != nodes.end();) {
        const auto last = std::find_if_not(first, nodes.end(), is_piece);
        if (std::any_of(first, last, has_hue))
            std::for_each(first, last,
                          [](svg::Node& piece) { piece.attributes[dark::picture_attribute]; });
        first = last;
    }
}

} // namespace

std::optional<svg::Node> clean_svg(std::string_view text) {
    svg::Node root = svg::parse(text);
    keep_names(root);
    svg::for_each_element(root, clean_element);
    svg::derive_ids(root, svg::OtherIds::drop);
    // PlantUML measured every space.
    root.attributes["xml:space"] = "preserve";
    root.attributes[typeset::monospace_grid_property] = "on";

    bool draws = false;
    svg::for_each_element(root, [&](const svg::Node& element) {
        const bool is_background =
            element.name == "rect" && element.get("x") == "0" && element.get("y") == "0";
        draws |=
            !is_background && is_one_of(element.name, {"text", "rect", "path", "line", "polygon",
                                                       "polyline", "ellipse", "circle", "image"});
    });
    if (!draws)
        return std::nullopt;
    make_room_for_descenders(root);
    paint_background(root);
    scale_like_an_image(root);
    svg::for_each_element(root, note_pictures);
    return root;
}

} // namespace figrender::plantuml
