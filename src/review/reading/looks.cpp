#include "review/reading/looks.hpp"

#include "base/colour.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

using shapes::Painted;
using svg::Point;

constexpr double rounding = 0.05; // Of coordinates.

bool is_clear(std::string_view paint) {
    return is_one_of(paint, {"none", "transparent"}) ||
           parse_css_colour(paint).value_or(Rgba()).alpha == 0;
}

/// Without the repeats that close a polygon.
std::vector<Point> corners_of(const shapes::Contour& contour) {
    const auto is_same = [](Point a, Point b) { return distance(a, b) < rounding; };
    std::vector<Point> corners = contour.points;
    corners.erase(std::unique(corners.begin(), corners.end(), is_same), corners.end());
    if (corners.size() > 1 && is_same(corners.front(), corners.back()))
        corners.pop_back();
    return corners;
}

std::string name_of_polygon(const std::vector<Point>& corners) {
    if (corners.size() != 4)
        return corners.size() == 3 ? "triangle" : "polygon";
    int left_turns = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % corners.size()];
        const Point c = corners[(i + 2) % corners.size()];
        left_turns += (b.x - a.x) * (c.y - b.y) < (b.y - a.y) * (c.x - b.x) ? 1 : 0;
    }
    if (left_turns % 4 != 0)
        return "arrowhead";
    const double unevenness = distance(corners[0], corners[2]) - distance(corners[1], corners[3]);
    return std::abs(unevenness) < 4 * rounding ? "square" : "diamond";
}

std::string name_of_outline(const std::vector<Point>& corners) {
    if (corners.size() != 4)
        return std::to_string(corners.size()) + " corners";
    const svg::Rect box = shapes::bounds_of(corners);
    const auto is_on = [](const std::vector<Point>& points, const std::vector<Point>& places) {
        return std::ranges::all_of(points, [&](Point point) {
            return std::ranges::any_of(
                places, [&](Point place) { return distance(point, place) < rounding; });
        });
    };
    const auto [x, y] = box.centre();
    if (is_on(corners, box.corners()))
        return "box";
    return is_on(corners, {{x, box.y}, {box.right(), y}, {x, box.bottom()}, {box.x, y}})
               ? "diamond"
               : "4 corners";
}

std::string outline_of(const Painted& shape) {
    const svg::Node& node = *shape.node;
    if (shape.kind == Painted::Kind::image)
        return "image " + short_id(node.get("href"), 4);
    if (is_line(shape))
        return "line";
    if (node.name == "rect")
        return length_in(node, "rx") + length_in(node, "ry") > 0 ? "rounded box" : "box";
    if (node.name == "polygon")
        return name_of_outline(corners_of(shape.contours.front()));
    return node.name == "circle" ? "ellipse" : node.name == "path" ? "outline" : node.name;
}

/// Its gaps are at least twice as long as its dashes.
bool is_dotted(std::string_view dashes) {
    const auto lengths = words(dashes, ", px");
    return lengths.size() > 1 &&
           parse_number(lengths[0]).value_or(0) * 2 <= parse_number(lengths[1]).value_or(0);
}

double scale_of(const svg::Matrix& matrix) {
    return std::hypot(matrix.c, matrix.d);
}

} // namespace

std::string Look::key() const {
    return outline + '|' + join({colours.begin(), colours.end()}, ",") + '|' +
           join({style.begin(), style.end()}, ",");
}

bool is_stroked(const Painted& shape) {
    return !is_clear(shape.stroke) && shape.stroke_width != "0";
}

bool is_filled(const Painted& shape) {
    return shape.opacity > 0 && (shape.kind == Painted::Kind::image || !is_clear(shape.fill));
}

bool is_line(const Painted& shape) {
    return is_stroked(shape) && !is_filled(shape) &&
           std::ranges::none_of(shape.contours, &shapes::Contour::is_closed);
}

std::string head_of(const Painted& shape) {
    if (is_line(shape))
        return "stroke";
    const bool is_hollow = !is_filled(shape) || (is_stroked(shape) && shape.fill != shape.stroke);
    const bool is_round = is_one_of(shape.node->name, {"circle", "ellipse"});
    return (is_hollow ? "hollow " : "") +
           (is_round ? "circle" : name_of_polygon(corners_of(shape.contours.front())));
}

std::string Looks::colour_of(std::string_view paint) const {
    if (const auto colour = parse_css_colour(paint))
        return to_css(*colour);
    std::vector<std::string> colours;
    auto server = targets_.find(svg::reference_in(paint));
    if (server != targets_.end() && server->second->children.empty())
        server = targets_.find(server->second->get("href"));
    if (server != targets_.end())
        svg::for_each_element(*server->second, [&](const svg::Node& part) {
            for (const char* property : {"stop-color", "fill", "stroke"})
                if (const auto colour = parse_css_colour(part.get(property)))
                    colours.push_back(to_css(*colour));
        });
    return colours.empty() ? std::string(paint) : join(colours, " to ");
}

Look Looks::of_shape(const Painted& shape) const {
    Look look{.outline = outline_of(shape)};
    if (is_filled(shape) && shape.kind != Painted::Kind::image)
        look.colours.insert(colour_of(shape.fill) + " fill");
    if (is_filled(shape) && shape.opacity < 1)
        look.colours.insert("opacity " + format_number(shape.opacity, 2));
    if (is_stroked(shape)) {
        look.colours.insert(colour_of(shape.stroke) + " line");
        look.size = svg::parse_length(shape.stroke_width, svg::default_font_size, 0).value_or(1) *
                    scale_of(shape.to_picture);
        if (shape.is_dashed())
            look.style.insert(is_dotted(shape.dashes) ? "dotted" : "dashed");
    }
    if (!is_one_of(shape.filter, {"", "none"}))
        look.style.insert("shadow or filter");
    for (const char* property :
         {"stroke-linecap", "stroke-linejoin", "stroke-opacity", "fill-rule", "paint-order"})
        look.finish.append(shape.node->get(property)).append(";");
    return look;
}

void Looks::add_ink(const Painted& ink, Look& label) const {
    constexpr double glyph_units = 1000;
    label.colours.insert(colour_of(ink.fill) + " text");
    if (ink.kind == Painted::Kind::glyphs)
        label.size = std::max(label.size, scale_of(ink.to_picture) * glyph_units);
    else
        label.style = {"underlined or outlined"};
}

std::vector<std::pair<long, long>> glyph_sizes(const Painted& ink) {
    constexpr double off_the_half = 0.013; // So that noise cannot tip a size of exactly x.5.
    std::vector<std::pair<long, long>> sizes;
    if (ink.kind == Painted::Kind::glyphs)
        for (const auto& [corners, is_closed] : ink.contours)
            sizes.emplace_back(
                std::lround(distance(corners[0], corners[1]) /
                                std::hypot(ink.to_picture.a, ink.to_picture.b) +
                            off_the_half),
                std::lround(distance(corners[1], corners[2]) / scale_of(ink.to_picture) +
                            off_the_half));
    return sizes;
}

Traits Looks::heads_in_marker(std::string_view marker) const {
    Traits heads;
    if (const auto found = targets_.find(svg::reference_in(marker)); found != targets_.end())
        for (const Painted& shape : shapes::paintwork_of(*found->second))
            heads.insert(is_one_of(head_of(shape), {"stroke", "polygon", "hollow polygon"})
                             ? "head " + short_id(shape.node->get("d"), 4)
                             : head_of(shape));
    return heads;
}

} // namespace figrender::review
