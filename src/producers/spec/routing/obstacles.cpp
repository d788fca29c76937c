#include "producers/spec/routing/obstacles.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

// How far a route is kept from a line, and from something solid.
constexpr int line_reach = 4;
constexpr int solid_reach = 9;

} // namespace

void Obstacles::add_contents(const Panel& panel) {
    // A cell's border is left open, as the way to one that others enclose.
    for (const auto& [rect, kind] : panel.occupied)
        all.push_back({rect.grown(-1), kind == Occupied::Kind::text  ? ObstacleCost::solid
                                       : kind == Occupied::Kind::bar ? ObstacleCost::bar
                                                                     : ObstacleCost::shading});
    const Rect body = panel.body();
    for (const TextLine& line : std::span(panel.text).subspan(panel.heading_lines))
        all.push_back({line.bounds.grown(body.encloses(line.bounds) ? -1 : least_text_margin)});
    for (const Brace& brace : panel.braces)
        all.push_back({brace.rect});
    for (const Connector& edge : panel.edges)
        add_edge(edge);
    for (const int distance : {12, 21, 30})
        add_lines_round(body, distance);
    add_lines_round(panel.matrix_bounds, solid_reach + 1);
}

void Obstacles::add_solid(const Rect& rect) {
    all.push_back({rect.grown(2)});
    all.push_back({rect.grown(solid_reach), ObstacleCost::nearness});
    add_lines_round(rect, solid_reach + 1);
}

void Obstacles::add_text(std::span<const TextLine> text) {
    if (!text.empty())
        add_solid(bounds_of(text));
}

void Obstacles::add_outline(const Rect& rect) {
    for (const Side side : all_sides)
        all.push_back({rect.outline(side).grown(line_reach), ObstacleCost::line});
    add_lines_round(rect, solid_reach + 1);
}

void Obstacles::add_edge(const Connector& edge) {
    for (const Segment& segment : segments_of(edge.points)) {
        if (!segment.is_slanted()) {
            const Axis across = other(segment.axis());
            all.push_back({segment.bounds().grown(line_reach), ObstacleCost::line});
            all.push_back(
                {segment.bounds().grown(2 * arrow_half_width), ObstacleCost::beside_edge});
            for (const int side : {-1, 1})
                add_line(across, segment.from[across] + side * solid_reach, LineCost::ordinary);
            continue;
        }
        // A slanted line stands as a string of small squares.
        const int steps = steps_between(segment.from, segment.to) / line_reach + 1;
        for (int step = 0; step <= steps; ++step) {
            const Point at = segment.part_way(step, steps);
            all.push_back({Rect{at, at}.grown(line_reach / 2), ObstacleCost::line});
        }
    }
    add_text(edge.label);
}

void Obstacles::add_line(Axis axis, int position, LineCost cost) {
    LineCost& known = lines[axis].try_emplace(position, cost).first->second;
    if (cost != LineCost::ordinary)
        known = cost;
}

void Obstacles::add_lines_round(const Rect& rect, int distance) {
    for (const Side side : all_sides)
        add_line(axis_of(side), rect.grown(distance).edge(side), LineCost::ordinary);
}

void Obstacles::add_lines_of_cells(const Borders& borders, const Rect& end) {
    constexpr std::ptrdiff_t near = 16; // Cells. More would slow the search in a large grid.
    for (const Axis axis : both_axes) {
        const std::vector<int>& rules = borders[axis];
        for (const int position : {end.low[axis], end.high[axis]}) {
            const std::ptrdiff_t nearest =
                std::ranges::lower_bound(rules, position) - rules.begin();
            const std::ptrdiff_t stop = std::min(nearest + near, std::ssize(rules));
            for (auto i = std::max<std::ptrdiff_t>(nearest - near, 1); i < stop; ++i) {
                add_line(axis, std::midpoint(rules[i - 1], rules[i]), LineCost::middle);
                add_line(axis, rules[i - 1], LineCost::rule);
                add_line(axis, rules[i], LineCost::rule);
            }
        }
    }
}

Obstacles Obstacles::within(const Rect& window) const {
    Obstacles near;
    std::ranges::copy_if(all, std::back_inserter(near.all),
                         [&](const Obstacle& each) { return each.rect.overlaps(window); });
    for (const Axis axis : both_axes)
        near.lines[axis] = {lines[axis].upper_bound(window.low[axis]),
                            lines[axis].lower_bound(window.high[axis])};
    return near;
}

bool passes_through(const Segment& segment, const Rect& rect) {
    const auto [from, to] = segment;
    if (!segment.bounds().overlaps(rect))
        return false;
    // It does if the rectangle has corners on both sides of it.
    std::array<bool, 2> has_corner{};
    for (const long x : {rect.low[x_axis], rect.high[x_axis]}) {
        for (const long y : {rect.low[y_axis], rect.high[y_axis]}) {
            const long side = (to[x_axis] - from[x_axis]) * (y - from[y_axis]) -
                              (to[y_axis] - from[y_axis]) * (x - from[x_axis]);
            has_corner[0] |= side < 0;
            has_corner[1] |= side > 0;
        }
    }
    return has_corner[0] && has_corner[1];
}

} // namespace figrender::spec
