#include "shapes/paintwork.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender::shapes {
namespace {

struct Inherited {
    Matrix to_picture;
    Rect viewport;
    std::string_view fill = "black";
    std::string_view stroke = "none";
    std::string_view color = "black";
    std::string_view fill_opacity = "1";
    std::string_view fill_rule;
    std::string_view dashes = "none";
    std::string_view visibility;
    std::string_view filter;
    double opacity = 1;
};

double opacity_in(std::string_view value) {
    return std::clamp(svg::parse_length(value, 1, 1).value_or(1), 0.0, 1.0);
}

/// Of a nested `<svg>`.
Matrix placing_of(const Node& svg, const Rect& outer) {
    const auto length = [&](const char* name, double whole, double usual) {
        return svg::parse_length(svg.get(name), 16, whole).value_or(usual);
    };
    const Rect room{length("x", outer.width, 0), length("y", outer.height, 0),
                    length("width", outer.width, outer.width),
                    length("height", outer.height, outer.height)};
    return fitting_of(svg, room);
}

Inherited entered(const Node& element, Inherited inherited) {
    for (const auto& [name, value] : {std::pair("fill", &inherited.fill),
                                      {"stroke", &inherited.stroke},
                                      {"color", &inherited.color},
                                      {"fill-opacity", &inherited.fill_opacity},
                                      {"fill-rule", &inherited.fill_rule},
                                      {"stroke-dasharray", &inherited.dashes},
                                      {"visibility", &inherited.visibility},
                                      {"filter", &inherited.filter}})
        if (!is_one_of(element.get(name), {"", "inherit"}))
            *value = element.get(name);
    inherited.opacity *= opacity_in(element.get("opacity"));
    inherited.to_picture =
        inherited.to_picture * svg::parse_transform(element.get("transform")).value_or(Matrix());
    return inherited;
}

Contour box_contour(const Rect& box) {
    return {{{box.x, box.y},
             {box.x + box.width, box.y},
             {box.x + box.width, box.y + box.height},
             {box.x, box.y + box.height}},
            true};
}

double number_in(const Node& element, const char* name) {
    return parse_number(element.get(name)).value_or(0);
}

/// As `paint_outlines` writes them.
bool is_glyphs(const Node& element) {
    return element.get("pointer-events") == "none" &&
           element.get("transform").starts_with("matrix(") && !element.children.empty() &&
           element.children.front().get("href").starts_with("#g");
}

std::vector<Contour> boxes_of_text(const Node& element) {
    if (element.name == "text") {
        const double size = number_in(element, "font-size");
        const double length = number_in(element, "textLength");
        return {
            box_contour({number_in(element, "x") - (element.get("direction") == "rtl" ? length : 0),
                         number_in(element, "y") - 0.9 * size, length, 1.15 * size})};
    }
    // In thousandths of an em: about the middle of any letter.
    std::vector<Contour> boxes;
    for (const Node& glyph : element.children)
        boxes.push_back(
            box_contour({number_in(glyph, "x"), number_in(glyph, "y") - 600, 400, 600}));
    return boxes;
}

void collect(const Node& element, const Inherited& parent, std::vector<Painted>& found) {
    if (element.get("display") == "none")
        return;
    Inherited own = entered(element, parent);
    if (element.name == "svg") {
        own.to_picture = own.to_picture * placing_of(element, own.viewport);
        own.viewport = viewport_of(element, own.viewport);
    }
    if (is_one_of(element.name, {"g", "a", "svg", "switch"}) && !is_glyphs(element)) {
        for (const Node& child : element.children)
            collect(child, own, found);
        return;
    }
    using Kind = Painted::Kind;
    const Kind kind = element.name == "text"    ? Kind::text
                      : is_glyphs(element)      ? Kind::glyphs
                      : element.name == "image" ? Kind::image
                                                : Kind::shape;
    std::vector<Contour> contours = kind == Kind::text || kind == Kind::glyphs
                                        ? boxes_of_text(element)
                                        : contours_of(element, own.viewport);
    if (contours.empty() || is_one_of(own.visibility, {"hidden", "collapse"}))
        return;
    for (Contour& contour : contours)
        std::ranges::transform(contour.points, contour.points.begin(), own.to_picture);
    const auto resolved = [&](std::string_view paint) {
        return std::string(to_lower(paint) == "currentcolor" ? own.color : paint);
    };
    const Rect bounds = bounds_of(contours);
    found.push_back({&element, kind, own.to_picture, std::move(contours), bounds,
                     element.name == "line" ? "none" : resolved(own.fill), resolved(own.stroke),
                     own.opacity * opacity_in(own.fill_opacity), own.fill_rule == "evenodd",
                     !is_one_of(own.dashes, {"none", "0"}), own.filter});
}

} // namespace

std::vector<Painted> paintwork_of(const Node& root) {
    const Inherited own = entered(root, {.viewport = view_box(root).value_or(Rect{})});
    std::vector<Painted> found;
    for (const Node& child : root.children)
        collect(child, own, found);
    return found;
}

bool is_hidden_text(const Node& node) {
    return node.name == "text" && node.get("fill-opacity") == "0" &&
           is_one_of(node.get("stroke"), {"", "none"});
}

} // namespace figrender::shapes
