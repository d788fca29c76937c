#include "producers/spec/paint.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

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

svg::Attributes paint_of(const Look& look, const char* width, const char* dashes = "5 4") {
    svg::Attributes paint{{"fill", to_string(look.fill)},
                          {"stroke", to_string(look.stroke)},
                          {"stroke-width", width}};
    if (look.dashed)
        paint["stroke-dasharray"] = dashes;
    return paint;
}

class Painter {
public:
    explicit Painter(svg::Node& root) : elements_(root.children) {}

    void add_rect(const Rect& rect, int radius, svg::Attributes paint) {
        paint.insert({{"x", std::to_string(rect.low[x_axis])},
                      {"y", std::to_string(rect.low[y_axis])},
                      {"width", std::to_string(rect.size(x_axis))},
                      {"height", std::to_string(rect.size(y_axis))}});
        if (radius > 0)
            paint["rx"] = std::to_string(radius);
        elements_.push_back({"rect", std::move(paint)});
    }

    void add_words(const char* element, const std::string& words, svg::Attributes attributes = {}) {
        if (!words.empty())
            elements_.push_back(
                {element,
                 std::move(attributes),
                 {svg::character_data(svg::xml_characters(replace_all(words, "\n", " ")))}});
    }

    /// Anchored as it is aligned, so that it stays in place if a reader's font is a little
    /// different.
    void add_text(const std::vector<TextLine>& lines) {
        for (const TextLine& line : lines) {
            double x = line.bounds.low[x_axis];
            svg::Attributes attributes{{"y", std::to_string(line.baseline)},
                                       {"fill", to_string(line.ink)},
                                       {"font-size", std::to_string(line.font.size)}};
            if (line.font.weight != Font{}.weight)
                attributes["font-weight"] = std::to_string(line.font.weight);
            if (line.align != Align::left) {
                const bool is_centred = line.align == Align::centre;
                x += line.bounds.size(x_axis) * (is_centred ? 0.5 : 1);
                attributes["text-anchor"] = is_centred ? "middle" : "end";
            }
            attributes["x"] = format_number(x);
            add_words("text", line.text, std::move(attributes));
        }
    }

    void add_band(const Band& band) {
        if (!band.tab)
            return add_rect(band.rect, corner_radius, paint_of(band.look, "1.2"));
        // One outline round the tab and the band, from the middle of the left side.
        const auto [left, top] = band.rect.low;
        const auto [right, bottom] = band.rect.high;
        const int tab_top = band.tab->low[y_axis];
        const int tab_right = band.tab->high[x_axis];
        const Point start{left, band.rect.middle(y_axis)};
        const std::vector<Point> outline{
            start,        {left, tab_top}, {tab_right, tab_top}, {tab_right, top},
            {right, top}, {right, bottom}, {left, bottom},       start};
        add_path(rounded_path(outline) + 'Z', paint_of(band.look, "1.2"));
        add_text(band.text);
    }

    void add_panel(const Panel& panel) {
        add_rect(panel.rect, corner_radius, paint_of(panel.look, "1.2"));

        for (const auto& [rect, look] : panel.tiles) {
            if (rect.size(y_axis) == 0)
                add_path(rounded_path({rect.low, rect.high}), paint_of(look, "1.4", "4 3"));
            else if (look.dashed)
                add_dashed_cell(rect, look);
            else
                add_rect(rect, 0, paint_of(look, "1"));
        }
        add_text(panel.text);
    }

    void add_edge(const Connector& edge) {
        const std::vector<Point>& points = edge.points;
        const Point after_start = points[1];
        const Point before_end = points[points.size() - 2];
        // The line stops inside an arrowhead, where its end cannot blunt the point.
        std::vector<Point> line = points;
        if (edge.arrow_at_start)
            line.front() = toward(points.front(), after_start, arrow_length - 1);
        if (edge.arrow_at_end)
            line.back() = toward(points.back(), before_end, arrow_length - 1);
        add_path(rounded_path(line), paint_of(edge.look, "1.4"));
        if (edge.arrow_at_start)
            add_arrowhead(points.front(), after_start, edge.look.stroke);
        if (edge.arrow_at_end)
            add_arrowhead(points.back(), before_end, edge.look.stroke);
        add_text(edge.label);
    }

private:
    void add_path(std::string path, svg::Attributes paint) {
        paint["d"] = std::move(path);
        elements_.push_back({"path", std::move(paint)});
    }

    /// Each side is a line of its own, drawn left to right or downward. The dashes of two
    /// neighbours
    /// then coincide, where those of two rectangles would fill each other's gaps.
    void add_dashed_cell(const Rect& rect, const Look& look) {
        const auto [left, top] = rect.low;
        const auto [right, bottom] = rect.high;
        add_rect(rect, 0, {{"fill", to_string(look.fill)}});
        svg::Attributes paint = paint_of(look, "1", "2 2");
        paint["fill"] = "none";
        add_path(fmt::format("M{0} {1}H{2}M{0} {3}H{2}M{0} {1}V{3}M{2} {1}V{3}", left, top, right,
                             bottom),
                 std::move(paint));
    }

    void add_arrowhead(Point tip, Point from, Colour colour) {
        const Axis across = tip[x_axis] == from[x_axis] ? x_axis : y_axis;
        Point left = toward(tip, from, arrow_length);
        Point right = left;
        left[across] -= arrow_half_width;
        right[across] += arrow_half_width;
        add_path(fmt::format("M{}L{}L{}Z", coordinates(tip), coordinates(left), coordinates(right)),
                 {{"fill", to_string(colour)}});
    }

    std::vector<svg::Node>& elements_;
};

} // namespace

svg::Node paint(const Scene& scene) {
    const auto [width, height] = scene.size;
    svg::Node root{"svg",
                   {{"viewBox", fmt::format("0 0 {} {}", width, height)},
                    {"width", std::to_string(scene.shown_width)},
                    {"height", format_number(1.0 * height * scene.shown_width / width, 1)},
                    {"role", "img"},
                    {"font-family", scene.font_family}}};
    Painter painter(root);
    painter.add_words("title", scene.name);
    painter.add_words("desc", scene.description);
    // Dark text needs its paper on a site with a dark theme.
    painter.add_rect({{}, scene.size}, 0, {{"fill", to_string(white)}});
    painter.add_text(scene.title);
    for (const Band& band : scene.bands)
        painter.add_band(band);
    for (const Panel& box : scene.boxes)
        painter.add_panel(box);
    for (const Connector& edge : scene.edges)
        painter.add_edge(edge);
    if (scene.legend)
        painter.add_panel(*scene.legend);
    return root;
}

} // namespace figrender::spec
