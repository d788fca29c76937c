#include "base/containers.hpp"
#include "producers/spec/fixtures.hpp"
#include "producers/spec/painting/shapes.hpp"

#include <fmt/format.h>

#include <climits>
#include <cmath>

namespace figrender::spec::fixtures {
namespace {

/// The larger of the horizontal and the vertical gap.
int gap(const Rect& a, const Rect& b) {
    return std::max({0, a.low[0] - b.high[0], b.low[0] - a.high[0], a.low[1] - b.high[1],
                     b.low[1] - a.high[1]});
}

/// In the order of Side.
std::array<Rect, 4> sides_of(const Rect& rect) {
    const auto [low, high] = rect;
    return {Rect{{high[0], low[1]}, high}, Rect{{low[0], high[1]}, high},
            Rect{low, {low[0], high[1]}}, Rect{low, {high[0], low[1]}}};
}

Axis direction(const Rect& line) {
    return line.size(x_axis) > 0 ? x_axis : y_axis;
}

bool holds(const Panel& box, const Rect& rect) {
    const auto [low, high] = rect;
    const int lid = box.shape == Shape::cylinder ? 2 * lid_radius : 0;
    return box.rect.grown(-4).encloses(rect) && low[y_axis] >= box.rect.low[y_axis] + lid &&
           std::ranges::all_of(
               std::array{low, high, Point{low[0], high[1]}, Point{high[0], low[1]}},
               [&](Point corner) { return distance_from(box, corner) <= -2; });
}

struct Stretch {
    std::size_t edge = 0;
    Rect line;
};

std::vector<Stretch> stretches_in(const Scene& scene) {
    std::vector<Stretch> found;
    for (std::size_t edge = 0; edge < scene.edges.size(); ++edge)
        for (const Segment& segment : segments_of(scene.edges[edge].points))
            found.push_back({edge, segment.bounds()});
    return found;
}

class Inspector {
public:
    Inspector(const Spec& spec, const Scene& scene)
        : spec_(spec), scene_(scene), stretches_(stretches_in(scene)) {}

    std::vector<std::string> run() {
        for (const Panel& box : scene_.boxes)
            inspect_panel(box);
        if (scene_.legend)
            inspect_panel(*scene_.legend);
        for (std::size_t group = 0; group < scene_.groups.size(); ++group)
            inspect_group(group);
        if (!scene_.title.empty())
            add_solid(bounds_of(scene_.title), "the title");
        for (std::size_t i = 0; i < stretches_.size(); ++i)
            inspect_stretch(i);
        for (std::size_t edge = 0; edge < scene_.edges.size(); ++edge) {
            const std::vector<Point>& points = scene_.edges[edge].points;
            inspect_end(edge, spec_.edges[edge].from, points[0], points[1]);
            inspect_end(edge, spec_.edges[edge].to, points.back(), points[points.size() - 2]);
            inspect_label(edge);
        }
        return faults_;
    }

private:
    template <typename... Parts>
    void expect(bool holds, fmt::format_string<Parts...> fault, Parts&&... parts) {
        if (!holds)
            faults_.push_back(fmt::format(fault, std::forward<Parts>(parts)...));
    }

    void expect_in_view(const Rect& rect, std::string_view name) {
        expect(Rect{{}, scene_.size}.encloses(rect.grown(4)), "{} leaves the viewBox", name);
    }

    void add_solid(const Rect& rect, const char* name) {
        expect_in_view(rect, name);
        for (const auto& solid : solids_)
            expect(!solid.first.overlaps(rect), "{} is over {}", name, solid.second);
        solids_.emplace_back(rect, name);
    }

    void inspect_panel(const Panel& panel) {
        add_solid(panel.rect, "a box");
        for (const Tile& tile : panel.tiles)
            expect(holds(panel, tile.rect), "a cell leaves its box");
        for (const TextLine& line : panel.text) {
            expect(holds(panel, line.bounds), "'{}' leaves its box", line.text);
            texts_.push_back(line.bounds);
            for (const Tile& tile : panel.tiles)
                expect(!tile.rect.overlaps(line.bounds) || tile.rect.encloses(line.bounds),
                       "'{}' leaves its cell", line.text);
        }
    }

    void inspect_group(std::size_t index) {
        const Enclosure& group = scene_.groups[index];
        const Area& area = spec_.groups[index].area;
        expect_in_view(group.rect, "a group");
        for (const Rect& side : sides_of(group.rect))
            borders_.push_back(side);
        const auto is_on_its_side = [&](bool is_member, const Rect& rect) {
            return is_member ? group.rect.grown(-4).encloses(rect)
                             : !group.rect.grown(4).overlaps(rect);
        };
        for (std::size_t i = 0; i < scene_.boxes.size(); ++i)
            expect(is_on_its_side(area.overlaps(spec_.boxes[i].area), scene_.boxes[i].rect),
                   "box {} is on the wrong side of a border", i);
        for (std::size_t i = index + 1; i < scene_.groups.size(); ++i) {
            const Enclosure& later = scene_.groups[i];
            expect(is_on_its_side(area.overlaps(spec_.groups[i].area), later.rect),
                   "group {} is on the wrong side of a border", i);
            expect(!group.tab || !group.tab->overlaps(later.rect), "a tab is over a group");
        }
        if (!group.tab)
            return;
        add_solid(*group.tab, "a tab");
        expect(group.tab->encloses(bounds_of(group.text)), "a label leaves its tab");
        expect(group.tab->high[x_axis] < group.rect.high[x_axis], "a tab is wider than its group");
    }

    /// Whether the stretch may be in the corner of that rectangle, on its way to the outline.
    bool ends_on_shape_in(const Stretch& stretch, const Rect& rect) const {
        const auto is_its_end = [&](const EdgeEnd& end, Point tip) {
            return !end.is_group && scene_.boxes[end.index].rect == rect &&
                   scene_.boxes[end.index].shape != Shape::box && stretch.line.encloses({tip, tip});
        };
        const std::vector<Point>& points = scene_.edges[stretch.edge].points;
        return is_its_end(spec_.edges[stretch.edge].from, points.front()) ||
               is_its_end(spec_.edges[stretch.edge].to, points.back());
    }

    void inspect_stretch(std::size_t index) {
        const auto [edge, line] = stretches_[index];
        const Axis along = direction(line);
        expect_in_view(line, "an edge");
        expect(line.size(along) > 0 && line.size(other(along)) == 0, "edge {} is not orthogonal",
               edge);
        Rect wide = line;
        wide.low[other(along)] -= 6;
        wide.high[other(along)] += 6;
        for (const auto& solid : solids_)
            expect(!solid.first.overlaps(wide) || ends_on_shape_in(stretches_[index], solid.first),
                   "edge {} runs through {}", edge, solid.second);
        for (const Rect& text : texts_)
            expect(!text.overlaps(line), "edge {} crosses a text", edge);
        for (const Rect& border : borders_)
            expect(direction(border) != along || gap(border, line) >= 6,
                   "edge {} runs along a border", edge);
        for (std::size_t i = 0; i < index; ++i) {
            const Stretch& earlier = stretches_[i];
            if (gap(earlier.line, line) >= 8 || are_merged(spec_, scene_, earlier.edge, edge) ||
                (earlier.edge == edge && i + 1 == index))
                continue;
            expect(direction(earlier.line) != along, "edges {} and {} share a stretch",
                   earlier.edge, edge);
            expect(earlier.edge != edge, "edge {} meets itself", edge);
        }
    }

    /// Whether an edge that is meant for the same line ends on the other side of it.
    bool has_rival(Axis across, int line, int position) const {
        const auto is_rival = [&](const EdgeEnd& end, Point tip, Point before) {
            return !end.is_group && is_met_at_points(scene_.boxes[end.index].shape) &&
                   scene_.boxes[end.index].rect.middle(across) == line &&
                   tip[across] == before[across] &&
                   sign(tip[across] - line) == -sign(position - line);
        };
        for (std::size_t i = 0; i < scene_.edges.size(); ++i)
            if (const std::vector<Point>& points = scene_.edges[i].points;
                is_rival(spec_.edges[i].from, points[0], points[1]) ||
                is_rival(spec_.edges[i].to, points.back(), points[points.size() - 2]))
                return true;
        return false;
    }

    void inspect_end(std::size_t edge, const EdgeEnd& end, Point tip, Point before) {
        Side side = Segment{tip, before}.heading();
        if (end.is_group) {
            const Rect& rect = scene_.groups[end.index].rect;
            side =
                rect.overlaps({moved(tip, side, 1), moved(tip, side, 1)}) ? opposite(side) : side;
            expect(rect.outline(side).encloses({tip, tip}), "edge {} misses its end", edge);
        } else {
            const Panel& box = scene_.boxes[end.index];
            expect(std::abs(distance_from(box, tip)) < 1 && distance_from(box, before) > 0,
                   "edge {} misses its end", edge);
            const Axis across = other(axis_of(side));
            expect(box.shape != Shape::diamond || tip[across] == box.rect.middle(across) ||
                       has_rival(across, box.rect.middle(across), tip[across]),
                   "edge {} misses the corner of its diamond", edge);
        }
        expect(!end.side || side == end.side, "edge {} is on the wrong side", edge);
        expect(gap({tip, tip}, {before, before}) > arrow_length, "edge {} has no room for an arrow",
               edge);
    }

    void inspect_label(std::size_t edge) {
        const std::vector<TextLine>& lines = scene_.edges[edge].label;
        expect(lines.empty() == spec_.edges[edge].label.in(0).text.empty(),
               "edge {} lost its label", edge);
        if (lines.empty())
            return;
        const Rect label = bounds_of(lines);
        add_solid(label, "a label");
        for (const Rect& border : borders_)
            expect(gap(border, label) >= 3, "the label of edge {} is over a border", edge);
        int own = INT_MAX;
        int foreign = INT_MAX;
        for (const Stretch& stretch : stretches_) {
            if (are_merged(spec_, scene_, stretch.edge, edge) &&
                gap(stretch.line, label) > arrow_half_width)
                continue;
            int& nearest = stretch.edge == edge ? own : foreign;
            nearest = std::min(nearest, gap(stretch.line, label));
        }
        expect(std::min(own, foreign) > arrow_half_width, "the label of edge {} is over an edge",
               edge);
        expect(own <= 6 && own + 4 <= foreign, "the label of edge {} is not beside it", edge);
    }

    const Spec& spec_;
    const Scene& scene_;
    std::vector<Stretch> stretches_;
    std::vector<std::pair<Rect, const char*>> solids_;
    std::vector<Rect> texts_;
    std::vector<Rect> borders_;
    std::vector<std::string> faults_;
};

} // namespace

double distance_from(const Panel& box, Point point) {
    const Size corner = corner_size(box.shape, box.rect);
    std::array<double, 2> beyond{}; // The start of the nearest corner.
    for (const Axis axis : both_axes)
        beyond[axis] = corner[axis] - std::min(point[axis] - box.rect.low[axis],
                                               box.rect.high[axis] - point[axis]);
    const auto [x, y] = beyond;
    const auto [a, b] = corner;
    if (box.shape == Shape::diamond)
        return (x * b + y * a - a * b) / std::hypot(a, b);
    if (x <= 0 || y <= 0)
        return std::max(x - a, y - b);
    const double radius = std::hypot(x / a, y / b);
    return (radius - 1) * radius / std::hypot(x / a / a, y / b / b);
}

std::vector<Connector> all_edges_in(const Scene& scene) {
    std::vector<Connector> edges = scene.edges;
    append(edges, scene.cell_edges);
    for (const Panel& box : scene.boxes)
        append(edges, box.edges);
    return edges;
}

bool are_merged(const Spec& spec, const Scene& scene, std::size_t a, std::size_t b) {
    const EdgeEnd& end = spec.edges[a].to;
    return a != b && !end.is_group && spec.boxes[end.index].shape == Shape::diamond &&
           end.has_arrow && spec.edges[b].to.has_arrow &&
           scene.edges[a].points.back() == scene.edges[b].points.back();
}

std::vector<std::string> faults_in(const Spec& spec, const Scene& scene) {
    return Inspector(spec, scene).run();
}

std::string headings_of(const Connector& edge) {
    std::string headings;
    for (const auto& [from, to] : segments_of(edge.points)) {
        if (from[x_axis] != to[x_axis])
            headings += from[x_axis] < to[x_axis] ? 'R' : 'L';
        else
            headings += from[y_axis] < to[y_axis] ? 'D' : 'U';
    }
    return headings;
}

std::vector<std::pair<std::size_t, std::size_t>> crossings_in(const Scene& scene) {
    const std::vector<Stretch> stretches = stretches_in(scene);
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (const Stretch& a : stretches)
        for (const Stretch& b : stretches)
            if (a.edge < b.edge && a.line.overlaps(b.line))
                pairs.emplace_back(a.edge, b.edge);
    return pairs;
}

} // namespace figrender::spec::fixtures
