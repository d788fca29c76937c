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
    return std::clamp(svg::parse_opacity(value), 0.0, 1.0);
}

/// Of a nested `<svg>`.
Matrix placing_of(const Node& svg, const Rect& outer) {
    const Rect room{length_in(svg, "x", outer.width), length_in(svg, "y", outer.height),
                    length_in(svg, "width", outer.width, outer.width),
                    length_in(svg, "height", outer.height, outer.height)};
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

double number_in(const Node& element, const char* name) {
    return parse_number(element.get(name)).value_or(0);
}

/// As `paint_outlines` writes them.
bool is_glyphs(const Node& element) {
    return element.get("pointer-events") == "none" &&
           element.get("transform").starts_with("matrix(") && !element.children.empty() &&
           element.children.front().get("href").starts_with("#g");
}

Painted::Kind kind_of(const Node& element) {
    if (element.name == "text")
        return Painted::Kind::text;
    if (is_glyphs(element))
        return Painted::Kind::glyphs;
    return element.name == "image" ? Painted::Kind::image : Painted::Kind::shape;
}

std::vector<Contour> boxes_of_text(const Node& element) {
    if (element.name == "text") {
        const auto [start, size, length] = line_of(element);
        const Rect box{start.x, start.y - TextLine::ascent * size, length,
                       (TextLine::ascent + TextLine::descent) * size};
        return {{box.corners(), true}};
    }
    // In thousandths of an em: a box whose middle is inside any letter.
    constexpr double width = 400;
    constexpr double height = 600;
    std::vector<Contour> boxes;
    for (const Node& glyph : element.children) {
        const Rect box{number_in(glyph, "x"), number_in(glyph, "y") - height, width, height};
        boxes.push_back({box.corners(), true});
    }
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
    const Painted::Kind kind = kind_of(element);
    const bool is_text = kind == Painted::Kind::text || kind == Painted::Kind::glyphs;
    std::vector<Contour> contours =
        is_text ? boxes_of_text(element) : contours_of(element, own.viewport);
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

TextLine line_of(const Node& text) {
    const double length = number_in(text, "textLength");
    const double left = number_in(text, "x") - (text.get("direction") == "rtl" ? length : 0);
    return {{left, number_in(text, "y")}, number_in(text, "font-size"), length};
}

} // namespace figrender::shapes
