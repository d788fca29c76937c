#include "producers/spec/routing/obstacles.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

constexpr int line_reach = 4;
constexpr int solid_reach = 9;

} // namespace

void Obstacles::add_contents(const Panel& panel) {
    for (const auto& [rect, mark, has_text] : panel.occupied) {
        // A cell's border is left open, as the way to one that others enclose.
        all_.push_back(has_text ? Obstacle{rect.grown(-1), ObstacleCost::solid}
                                : Obstacle{rect.grown(-1), ObstacleCost::mark, mark});
        if (mark != rect && mark.low == rect.low)
            all_.push_back({mark.grown(-1), ObstacleCost::between_marks, mark});
    }
    const Rect body = panel.body();
    for (const TextLine& line : std::span(panel.text).subspan(panel.heading_lines))
        if (!body.encloses(line.bounds))
            all_.push_back({line.bounds.grown(least_text_margin)});
    for (const Brace& brace : panel.braces)
        all_.push_back({brace.rect});
    for (const Connector& edge : panel.edges)
        add_edge(edge);
    for (const int distance : {12, 21, 30})
        add_lines_round(body, distance);
    add_lines_round(panel.matrix_bounds, solid_reach + 1);
}

void Obstacles::add_solid(const Rect& rect) {
    all_.push_back({rect.grown(2)});
    all_.push_back({rect.grown(solid_reach), ObstacleCost::nearness});
    add_lines_round(rect, solid_reach + 1);
}

void Obstacles::add_text(std::span<const TextLine> lines) {
    if (!lines.empty())
        add_solid(bounds_of(lines));
}

void Obstacles::add_outline(const Rect& rect) {
    for (const Point corner :
         {Point{rect.low[x_axis], rect.high[y_axis]}, Point{rect.high[x_axis], rect.low[y_axis]}})
        for (const Point end : {rect.low, rect.high})
            all_.push_back({Rect::between(corner, end).grown(line_reach), ObstacleCost::line});
    add_lines_round(rect, solid_reach + 1);
}

void Obstacles::add_edge(const Connector& edge) {
    for (std::size_t i = 1; i < edge.points.size(); ++i) {
        const Point from = edge.points[i - 1];
        const Point to = edge.points[i];
        const Rect line = Rect::between(from, to);
        if (line.size(x_axis) == 0 || line.size(y_axis) == 0) {
            const Axis across = line.size(x_axis) == 0 ? x_axis : y_axis;
            all_.push_back({line.grown(line_reach), ObstacleCost::line});
            for (const int side : {-1, 1})
                add_line(across, from[across] + side * solid_reach, LineCost::ordinary);
            continue;
        }
        // A slanted line stands as a string of small squares.
        const int steps = std::max(line.size(x_axis), line.size(y_axis)) / line_reach + 1;
        for (int step = 0; step <= steps; ++step) {
            const Point at = part_way(from, to, step, steps);
            all_.push_back({Rect{at, at}.grown(line_reach / 2), ObstacleCost::line});
        }
    }
    add_text(edge.label);
}

void Obstacles::add_line(Axis axis, int position, LineCost cost) {
    LineCost& known = lines_[axis].try_emplace(position, cost).first->second;
    if (cost != LineCost::ordinary)
        known = cost;
}

void Obstacles::add_lines_round(const Rect& rect, int distance) {
    for (const Side side : all_sides)
        add_line(axis_of(side), rect.grown(distance).edge(side), LineCost::ordinary);
}

void Obstacles::add_lines_of_cells(const Borders& borders, const Rect& end) {
    constexpr std::ptrdiff_t near = 16;
    for (const Axis axis : both_axes) {
        const std::vector<int>& all = borders[axis];
        for (const int position : {end.low[axis], end.high[axis]}) {
            const std::ptrdiff_t nearest = std::ranges::lower_bound(all, position) - all.begin();
            for (auto i = std::max(nearest - near, std::ptrdiff_t{1});
                 i < std::min(nearest + near, std::ssize(all)); ++i) {
                add_line(axis, std::midpoint(all[i - 1], all[i]), LineCost::favoured);
                add_line(axis, all[i - 1], LineCost::rule);
                add_line(axis, all[i], LineCost::rule);
            }
        }
    }
}

void Obstacles::open_marks_at(const Rect& end) {
    std::erase_if(all_, [&](const Obstacle& obstacle) {
        return (obstacle.mark && obstacle.mark->overlaps(end)) || end.encloses(obstacle.rect);
    });
    all_.push_back({end.grown(-1)});
}

bool passes_through(Point from, Point to, const Rect& rect) {
    if (!Rect::between(from, to).overlaps(rect))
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
