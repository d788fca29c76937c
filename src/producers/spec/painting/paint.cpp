#include "producers/spec/painting/paint.hpp"

#include "base/strings.hpp"
#include "dark/dark.hpp"
#include "producers/plantuml/formulas.hpp"
#include "producers/spec/painting/shapes.hpp"
#include "producers/spec/painting/theme.hpp"
#include "svg/names.hpp"

#include <fmt/format.h>

#include <cmath>

namespace figrender::spec {
namespace {

// The widths of strokes.
constexpr const char* cell_stroke = "1";
constexpr const char* brace_stroke = "1.1";
constexpr const char* frame_stroke = "1.2";
constexpr const char* edge_stroke = "1.4";

std::string to_string(Colour colour) {
    return colour.is_none ? "none" : fmt::format("#{:06X}", colour.rgb);
}

/// A point that need not be on a whole pixel.
struct Exact {
    double x = 0;
    double y = 0;

    // NOLINTNEXTLINE(google-explicit-constructor): every Point is one.
    Exact(Point point) : x(point[x_axis]), y(point[y_axis]) {}
    Exact(double across, double down) : x(across), y(down) {}
};

std::string coordinates(Exact point) {
    return format_number(point.x, 2) + ' ' + format_number(point.y, 2);
}

double distance_between(Exact a, Exact b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

Exact toward(Exact from, Exact to, double distance) {
    const double whole = std::max(distance_between(from, to), 1.0);
    return {from.x + (to.x - from.x) / whole * distance,
            from.y + (to.y - from.y) / whole * distance};
}

/// Round corners tell a turn from a crossing.
std::string rounded_path(const std::vector<Exact>& points) {
    std::string path = 'M' + coordinates(points.front());
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const double radius = std::floor(
            std::min({1.0 * corner_radius, distance_between(points[i - 1], points[i]) / 2,
                      distance_between(points[i], points[i + 1]) / 2}));
        path += fmt::format("L{}Q{} {}", coordinates(toward(points[i], points[i - 1], radius)),
                            coordinates(points[i]),
                            coordinates(toward(points[i], points[i + 1], radius)));
    }
    return path + 'L' + coordinates(points.back());
}

std::string brace_path(const Brace& brace) {
    const Axis outward = axis_of(brace.side);
    const Axis along = other(outward);
    const double first = brace.rect.low[along] + 1;
    const double last = brace.rect.high[along] - 1;
    const double middle = (first + last) / 2;
    const double curl = std::min(6.0, (last - first) / 4);
    const double foot = brace.rect.edge(opposite(brace.side));
    const double point = brace.rect.edge(brace.side);
    const double spine = (foot + point) / 2;
    const auto at = [&](double position, double level) {
        return coordinates(along == x_axis ? Exact(position, level) : Exact(level, position));
    };
    return fmt::format("M{}Q{} {}L{}Q{} {}Q{} {}L{}Q{} {}", at(first, foot), at(first, spine),
                       at(first + curl, spine), at(middle - curl, spine), at(middle, spine),
                       at(middle, point), at(middle, spine), at(middle + curl, spine),
                       at(last - curl, spine), at(last, spine), at(last, foot));
}

std::vector<svg::Node> spans_of(const TextLine& line) {
    std::vector<svg::Node> spans;
    int pen_drop = 0;
    for (const auto& [text, emphasis, nudge] : line.runs) {
        const auto [size, drop] = size_and_drop(line.font, emphasis.scripts);
        svg::Attributes attributes;
        const auto set_if = [&](bool applies, const char* name, std::string_view value) {
            if (applies)
                attributes[name] = value;
        };
        set_if(emphasis.is_code, "font-family", code_family);
        set_if(emphasis.is_bold, "font-weight", std::to_string(bold_weight));
        set_if(emphasis.is_italic, "font-style", "italic");
        set_if(size != line.font.size, "font-size", std::to_string(size));
        set_if(drop != pen_drop, "dy", std::to_string(drop - pen_drop));
        set_if(nudge != 0, "dx", format_number(nudge));
        pen_drop = drop;
        spans.push_back(
            {"tspan", std::move(attributes), {svg::character_data(svg::xml_characters(text))}});
    }
    return spans;
}

svg::Node picture_of_formula(const TextLine& line) {
    svg::Node picture = line.formula->picture;
    svg::for_each_element(picture, [&](svg::Node& part) {
        for (const char* paint : {"fill", "stroke"}) {
            if (part.get(paint) == "currentColor") {
                part.attributes[paint] = to_string(line.ink);
                part.attributes[dark::ink_attribute] = "";
            }
        }
    });
    const std::string size = format_number(line.font.size * formula_scale);
    const std::string place = line.is_turned ? fmt::format("matrix(0 -{0} {0} 0 {1} {2}) ", size,
                                                           line.baseline, line.bounds.high[y_axis])
                                             : fmt::format("matrix({0} 0 0 {0} {1} {2}) ", size,
                                                           line.bounds.low[x_axis], line.baseline);
    picture.attributes["transform"].insert(0, place);
    return picture;
}

svg::Attributes paint_of(const Look& look, const char* width, const char* dashes = "5 4") {
    svg::Attributes paint{{"fill", to_string(look.fill)},
                          {"stroke", to_string(look.stroke)},
                          {"stroke-width", width}};
    if (look.dashed)
        paint["stroke-dasharray"] = dashes;
    return paint;
}

/// As a spec selects them: `1`, `0:4`.
std::string written(Range range) {
    return range.count() == 1 ? std::to_string(range.first)
                              : fmt::format("{}:{}", range.first, range.last + 1);
}

svg::Attributes names_of(const Spec& spec, const Edge& edge) {
    svg::Attributes names;
    for (std::size_t i = 0; const EdgeEnd& end : {edge.from, edge.to}) {
        names[svg::end_attributes.at(i)] =
            end.is_group ? spec.groups[end.index].name : spec.boxes[end.index].id;
        if (end.cells)
            names[svg::port_attributes.at(i)] =
                written(end.cells->rows) + ", " + written(end.cells->columns);
        ++i;
    }
    return names;
}

class Painter {
public:
    explicit Painter(svg::Node& parent) : elements_(parent.children) {}

    /// Paints into a new group, until anything else is added here.
    Painter in_group(svg::Attributes names) {
        return Painter(elements_.emplace_back(svg::Node{"g", std::move(names)}));
    }

    /// Likewise. The page that holds the figure goes to the address, and not only the figure's
    /// frame.
    Painter in_link(const std::string& address) {
        return Painter(
            elements_.emplace_back(svg::Node{"a", {{"href", address}, {"target", "_top"}}}));
    }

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
            if (line.formula) {
                elements_.push_back(picture_of_formula(line));
                continue;
            }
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
            if (line.is_turned) {
                attributes["transform"] = "rotate(-90)";
                attributes["x"] = std::to_string(-line.bounds.high[y_axis]);
            }
            if (line.runs.empty())
                add_words("text", line.text, std::move(attributes));
            else
                elements_.push_back({"text", std::move(attributes), spans_of(line)});
        }
    }

    void add_group(const Enclosure& group) {
        add_rect(group.rect, corner_radius, paint_of(group.look, frame_stroke));
        add_text(group.text);
    }

    void add_band(const Enclosure& band) {
        if (!band.tab)
            return add_group(band);
        // One outline round the tab and the band, from the middle of the left side.
        const auto [left, top] = band.rect.low;
        const auto [right, bottom] = band.rect.high;
        const int tab_top = band.tab->low[y_axis];
        const int tab_right = band.tab->high[x_axis];
        const Point start{left, band.rect.middle(y_axis)};
        const std::vector<Point> outline{
            start,        {left, tab_top}, {tab_right, tab_top}, {tab_right, top},
            {right, top}, {right, bottom}, {left, bottom},       start};
        add_path(rounded_path({outline.begin(), outline.end()}) + 'Z',
                 paint_of(band.look, frame_stroke));
        add_text(band.text);
    }

    void add_panel(const Panel& panel) {
        if (panel.has_frame)
            add_shape(panel.shape, panel.rect, panel.look);
        if (panel.ruling)
            add_ruling(panel, *panel.ruling);
        for (const auto& [rect, look, radius] : panel.tiles) {
            if (rect.size(y_axis) == 0)
                add_path(rounded_path({rect.low, rect.high}), paint_of(look, edge_stroke, "4 3"));
            else if (look.dashed)
                add_dashed_cell(rect, look);
            else
                add_rect(rect, radius, paint_of(look, cell_stroke));
        }
        for (const Brace& brace : panel.braces)
            add_path(brace_path(brace),
                     paint_of({no_colour, detail_ink(panel.look)}, brace_stroke));
        add_text(panel.text);
    }

    void add_edge(const Connector& edge) {
        const std::vector<Point>& points = edge.points;
        const Segment to_start{points[1], points.front()};
        const Segment to_end{points[points.size() - 2], points.back()};
        // The line stops inside an arrowhead, where its end cannot blunt the point.
        std::vector<Exact> line(points.begin(), points.end());
        if (edge.arrow_at_start)
            line.front() = toward(to_start.to, to_start.from, head_length(to_start) - 1);
        if (edge.arrow_at_end)
            line.back() = toward(to_end.to, to_end.from, head_length(to_end) - 1);
        add_path(rounded_path(line), paint_of(edge.look, edge_stroke));
        if (edge.arrow_at_start)
            add_arrowhead(to_start, edge.look.stroke);
        if (edge.arrow_at_end)
            add_arrowhead(to_end, edge.look.stroke);
        if (edge.label_has_paper)
            add_rect(bounds_of(edge.label), 2, {{"fill", to_string(white)}});
        add_text(edge.label);
    }

private:
    void add_path(std::string path, svg::Attributes paint) {
        paint["d"] = std::move(path);
        elements_.push_back({"path", std::move(paint)});
    }

    void add_shape(Shape shape, const Rect& rect, const Look& look) {
        const auto [left, top] = rect.low;
        const auto [right, bottom] = rect.high;
        const auto [x, y] = rect.centre();
        svg::Attributes paint = paint_of(look, frame_stroke);
        if (shape == Shape::diamond) {
            paint["stroke-linejoin"] = "round";
            add_path(fmt::format("M{} {}L{} {}L{} {}L{} {}Z", x, top, right, y, x, bottom, left, y),
                     std::move(paint));
        } else if (shape == Shape::cylinder) {
            const std::string arc =
                fmt::format("A{} {} 0 0 ", format_number(rect.size(x_axis) / 2.0), lid_radius);
            const int lid = top + lid_radius;
            add_path(fmt::format("M{0} {1}{4}1 {2} {1}V{3}{4}1 {0} {3}Z", left, lid, right,
                                 bottom - lid_radius, arc),
                     paint);
            paint["fill"] = "none";
            add_path(fmt::format("M{0} {1}{3}0 {2} {1}", left, lid, right, arc), std::move(paint));
        } else {
            add_rect(rect, corner_size(shape, rect)[x_axis], std::move(paint));
        }
    }

    void add_ruling(const Panel& panel, const Look& look) {
        add_rect(panel.body(), 0, {{"fill", to_string(look.fill)}});
        std::string path;
        for (const Axis axis : both_axes) {
            if (!panel.has_rules[axis])
                continue;
            const std::vector<int>& ends = panel.borders[other(axis)];
            for (const int border : panel.borders[axis])
                path += rounded_path(
                    {oriented(axis, border, ends.front()), oriented(axis, border, ends.back())});
        }
        svg::Attributes paint = paint_of({no_colour, look.stroke}, cell_stroke);
        paint["stroke-linecap"] = "square";
        if (!path.empty())
            add_path(std::move(path), std::move(paint));
    }

    /// Each side is a line of its own, drawn left to right or downward. The dashes of two
    /// neighbours then coincide, where those of two rectangles would fill each other's gaps.
    void add_dashed_cell(const Rect& rect, const Look& look) {
        const auto [left, top] = rect.low;
        const auto [right, bottom] = rect.high;
        add_rect(rect, 0, {{"fill", to_string(look.fill)}});
        add_path(fmt::format("M{0} {1}H{2}M{0} {3}H{2}M{0} {1}V{3}M{2} {1}V{3}", left, top, right,
                             bottom),
                 paint_of({.fill = no_colour, .stroke = look.stroke, .dashed = true}, cell_stroke,
                          "2 2"));
    }

    static double head_length(const Segment& shaft) {
        return std::min<double>(arrow_length, distance_between(shaft.to, shaft.from));
    }

    void add_arrowhead(const Segment& shaft, Colour colour) {
        const auto [from, tip] = shaft;
        const double length = head_length(shaft);
        const Exact base = toward(tip, from, length);
        const Point normal{from[y_axis] - tip[y_axis], tip[x_axis] - from[x_axis]};
        // The upper or left wing is written first, whichever way the arrow points.
        const int flip = normal[x_axis] + normal[y_axis] < 0 ? -1 : 1;
        const Exact wing = toward(Point{}, normal, flip * arrow_half_width * length / arrow_length);
        const Exact left(base.x - wing.x, base.y - wing.y);
        const Exact right(base.x + wing.x, base.y + wing.y);
        add_path(fmt::format("M{}L{}L{}Z", coordinates(tip), coordinates(left), coordinates(right)),
                 {{"fill", to_string(colour)}});
    }

    std::vector<svg::Node>& elements_;
};

} // namespace

svg::Node paint(const Spec& spec, const Scene& scene) {
    const auto [width, height] = scene.size;
    svg::Node root{"svg",
                   {{"viewBox", fmt::format("0 0 {} {}", width, height)},
                    {"width", std::to_string(scene.shown_width)},
                    {"height", format_number(1.0 * height * scene.shown_width / width, 1)},
                    {"font-family", scene.font_family}}};
    Painter painter(root);
    painter.add_words("title", scene.name);
    painter.add_words("desc", scene.description);
    // Dark text needs its paper on a site with a dark theme.
    painter.add_rect({{}, scene.size}, 0, {{"fill", to_string(white)}});
    painter.add_text(scene.title);
    const auto add_cell_edges = [&](const std::vector<Connector>& edges) {
        for (const Connector& edge : edges)
            painter.in_group(names_of(spec, spec.cell_edges[edge.index])).add_edge(edge);
    };
    for (std::size_t i = 0; i < scene.groups.size(); ++i) {
        Painter group = painter.in_group({{svg::name_attribute, spec.groups[i].name}});
        if (spec.groups[i].is_band)
            group.add_band(scene.groups[i]);
        else
            group.add_group(scene.groups[i]);
    }
    for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
        const Panel& box = scene.boxes[i];
        Painter group = painter.in_group({{svg::name_attribute, spec.boxes[i].id}});
        (box.link.empty() ? group : group.in_link(box.link)).add_panel(box);
        add_cell_edges(scene.boxes[i].edges);
    }
    for (std::size_t i = 0; i < scene.edges.size(); ++i)
        painter.in_group(names_of(spec, spec.edges[i])).add_edge(scene.edges[i]);
    add_cell_edges(scene.cell_edges);
    if (scene.legend)
        painter.in_group({{svg::name_attribute, "legend"}}).add_panel(*scene.legend);
    return root;
}

} // namespace figrender::spec
