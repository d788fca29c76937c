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
    const bool has_bars =
        std::ranges::count(panel.occupied, Occupied::Kind::bar, &Occupied::kind) > 0;
    for (const TextLine& line : std::span(panel.text).subspan(panel.heading_lines))
        if (const bool is_in_cell = body.encloses(line.bounds); !is_in_cell || has_bars)
            all.push_back({line.bounds.grown(is_in_cell ? -1 : least_text_margin)});
    for (const Brace& brace : panel.braces)
        all.push_back({brace.rect});
    for (const Connector& edge : panel.edges)
        add_edge(edge);
    for (const Axis axis : both_axes) {
        const std::vector<int>& rules = panel.borders[axis];
        for (std::size_t i = 0; i < rules.size(); ++i) {
            add_line(axis, rules[i], LineCost::rule);
            if (i > 0)
                add_line(axis, std::midpoint(rules[i - 1], rules[i]), LineCost::middle);
        }
    }
    for (const int distance : {12, 21, 30})
        add_lines_round(body, distance);
    add_lines_round(panel.matrix_bounds, solid_reach + 1);
}

void Obstacles::add_solid(const Rect& rect) {
    all.push_back({rect.grown(2)});
    all.push_back({rect.grown(solid_reach), ObstacleCost::nearness});
    add_lines_round(rect, solid_reach + 1);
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
    // An edge that crossed an arrowhead would seem to join it.
    if (edge.arrow_at_end && !edge.points.empty())
        all.push_back({Rect{edge.points.back(), edge.points.back()}.grown(2 * arrow_length),
                       ObstacleCost::nearness});
    if (!edge.label.empty())
        add_solid(bounds_of(edge.label));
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

} // namespace figrender::spec
