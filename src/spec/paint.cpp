#include "spec/paint.hpp"

#include "base/strings.hpp"

#include <fmt/core.h>

namespace figrender::spec {
namespace {

constexpr int corner_radius = 6;

std::string coordinates(Point point) {
    return fmt::format("{} {}", point[x_axis], point[y_axis]);
}

/// `distance` from one point toward another on the same horizontal or vertical.
Point toward(Point from, Point to, int distance) {
    return {from[x_axis] + sign(to[x_axis] - from[x_axis]) * distance,
            from[y_axis] + sign(to[y_axis] - from[y_axis]) * distance};
}

int distance_between(Point a, Point b) {
    return std::abs(a[x_axis] - b[x_axis]) + std::abs(a[y_axis] - b[y_axis]);
}

/// Round corners tell a turn from a crossing.
std::string rounded_path(const std::vector<Point>& points) {
    std::string path = 'M' + coordinates(points.front());
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const int radius = std::min({corner_radius, distance_between(points[i - 1], points[i]) / 2,
                                     distance_between(points[i], points[i + 1]) / 2});
        path += fmt::format("L{}Q{} {}", coordinates(toward(points[i], points[i - 1], radius)),
                            coordinates(points[i]),
                            coordinates(toward(points[i], points[i + 1], radius)));
    }
    return path + 'L' + coordinates(points.back());
}

std::string paint_attributes(const Look& look, std::string_view width,
                             std::string_view dashes = "5 4") {
    return fmt::format(R"(fill="{}" stroke="{}" stroke-width="{}"{})", to_string(look.fill),
                       to_string(look.stroke), width,
                       look.dashed ? fmt::format(R"( stroke-dasharray="{}")", dashes) : "");
}

std::string path_element(const std::string& path, const std::string& attributes) {
    return fmt::format("<path d=\"{}\" {}/>\n", path, attributes);
}

std::string rect_element(const Rect& rect, int radius, const std::string& attributes) {
    return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"{} {}/>\n",
                       rect.low[x_axis], rect.low[y_axis], rect.size(x_axis), rect.size(y_axis),
                       radius > 0 ? fmt::format(" rx=\"{}\"", radius) : "", attributes);
}

/// Anchored as it is aligned, so that it stays in place if a reader's font is a little different.
std::string text_elements(const std::vector<TextLine>& lines) {
    std::string svg;
    for (const TextLine& line : lines) {
        double x = line.bounds.low[x_axis];
        std::string attributes;
        if (line.font.weight != Font{}.weight)
            attributes += fmt::format(R"( font-weight="{}")", line.font.weight);
        if (line.align != Align::left) {
            const bool is_centred = line.align == Align::centre;
            x += line.bounds.size(x_axis) * (is_centred ? 0.5 : 1);
            attributes += fmt::format(R"( text-anchor="{}")", is_centred ? "middle" : "end");
        }
        svg += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"{}\" font-size=\"{}\"{}>{}</text>\n",
                           format_number(x), line.baseline, to_string(line.ink), line.font.size,
                           attributes, escape_markup(line.text));
    }
    return svg;
}

std::string band_elements(const Band& band) {
    const std::string attributes = paint_attributes(band.look, "1.2");
    if (!band.tab)
        return rect_element(band.rect, corner_radius, attributes);
    // One outline round the tab and the band, from the middle of the left side.
    const auto [left, top] = band.rect.low;
    const auto [right, bottom] = band.rect.high;
    const int tab_top = band.tab->low[y_axis];
    const int tab_right = band.tab->high[x_axis];
    const Point start{left, band.rect.middle(y_axis)};
    const std::vector<Point> outline{
        start,        {left, tab_top}, {tab_right, tab_top}, {tab_right, top},
        {right, top}, {right, bottom}, {left, bottom},       start};
    return path_element(rounded_path(outline) + 'Z', attributes) + text_elements(band.text);
}

std::string panel_elements(const Panel& panel) {
    std::string svg = rect_element(panel.rect, corner_radius, paint_attributes(panel.look, "1.2"));
    for (const auto& [rect, look] : panel.tiles)
        svg += rect.size(y_axis) == 0 ? path_element(rounded_path({rect.low, rect.high}),
                                                     paint_attributes(look, "1.4", "4 3"))
                                      : rect_element(rect, 0, paint_attributes(look, "1", "2 2"));
    return svg + text_elements(panel.text);
}

/// Also draws `tip` back into the arrowhead, where the end of the line cannot blunt the point.
std::string arrowhead(Point& tip, Point from, Colour colour) {
    const Axis across = tip[x_axis] == from[x_axis] ? x_axis : y_axis;
    Point left = toward(tip, from, arrow_length);
    Point right = left;
    left[across] -= arrow_half_width;
    right[across] += arrow_half_width;
    const std::string path =
        fmt::format("M{}L{}L{}Z", coordinates(tip), coordinates(left), coordinates(right));
    tip = toward(tip, from, arrow_length - 1);
    return path_element(path, fmt::format(R"(fill="{}")", to_string(colour)));
}

std::string edge_elements(const Connector& edge) {
    std::vector<Point> points = edge.points;
    std::string heads;
    if (edge.arrow_at_start)
        heads += arrowhead(points.front(), points[1], edge.look.stroke);
    if (edge.arrow_at_end)
        heads += arrowhead(points.back(), points[points.size() - 2], edge.look.stroke);
    return path_element(rounded_path(points), paint_attributes(edge.look, "1.4")) + heads +
           text_elements(edge.label);
}

} // namespace

std::string paint(const Scene& scene) {
    const auto [width, height] = scene.size;
    std::string svg =
        fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{}\" "
                    "height=\"{}\" role=\"img\" font-family=\"{}\">\n",
                    width, height, scene.shown_width,
                    format_number(1.0 * height * scene.shown_width / width, 1),
                    escape_markup(scene.font_family));
    if (!scene.name.empty())
        svg += "<title>" + escape_markup(replace_all(scene.name, "\n", " ")) + "</title>\n";
    if (!scene.description.empty())
        svg += "<desc>" + escape_markup(replace_all(scene.description, "\n", " ")) + "</desc>\n";
    // Dark text needs its paper on a site with a dark theme.
    svg += rect_element({{}, scene.size}, 0, fmt::format(R"(fill="{}")", to_string(white)));
    svg += text_elements(scene.title);
    for (const Band& band : scene.bands)
        svg += band_elements(band);
    for (const Panel& box : scene.boxes)
        svg += panel_elements(box);
    for (const Connector& edge : scene.edges)
        svg += edge_elements(edge);
    if (scene.legend)
        svg += panel_elements(*scene.legend);
    return svg + "</svg>\n";
}

} // namespace figrender::spec
