#include "producers/spec/layout/cell_edge_labels.hpp"

#include "producers/spec/painting/theme.hpp"

#include <climits>
#include <numeric>

namespace figrender::spec {
namespace {

// Costs are comparable with pixels from the ideal place.
constexpr long collision_cost = 100'000;
constexpr long over_cells_cost = 400;
constexpr long cramped_cost = 20;
constexpr long second_line_cost = 40;

constexpr int gap_to_route = 5;

/// The two places beside a point of a segment, the usual one first: above, or to the right.
std::array<Rect, 2> places_beside(Point point, Point heading, Size size) {
    const auto toward = [&](Point direction) {
        Point low{};
        for (const Axis axis : both_axes)
            low[axis] = point[axis] + (direction[axis] > 0   ? gap_to_route
                                       : direction[axis] < 0 ? -gap_to_route - size[axis]
                                                             : -size[axis] / 2);
        return Rect::at(low, size);
    };
    Point normal{sign(heading[y_axis]), -sign(heading[x_axis])};
    if (normal[y_axis] > 0 || (normal[y_axis] == 0 && normal[x_axis] < 0))
        normal = {-normal[x_axis], -normal[y_axis]};
    return {toward(normal), toward({-normal[x_axis], -normal[y_axis]})};
}

/// The middle of the longest stretch of the line that is outside the cells, or else of its longest
/// segment.
Point ideal_place(const std::vector<Point>& points, std::span<const Rect> bodies) {
    std::pair<int, int> longest{-1, -1};
    Point ideal{};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const int length = steps_between(points[i - 1], points[i]);
        std::vector<Point> outside;
        for (int step = 0; step <= length; ++step) {
            const Point at = part_way(points[i - 1], points[i], step, length);
            if (std::ranges::none_of(bodies, [&](const Rect& body) {
                    return body.encloses({at, at});
                }))
                outside.push_back(at);
        }
        if (const std::pair lengths(static_cast<int>(outside.size()), length); lengths > longest) {
            longest = lengths;
            ideal = outside.empty() ? part_way(points[i - 1], points[i], 1, 2)
                                    : outside[outside.size() / 2];
        }
    }
    return ideal;
}

long cost_among(const std::vector<Obstacle>& obstacles, const Rect& rect) {
    long cost = 0;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.cost >= ObstacleCost::line && obstacle.rect.overlaps(rect))
            cost += collision_cost;
        else if (obstacle.rect.overlaps(rect))
            cost += cramped_cost;
    }
    return cost;
}

} // namespace

CellEdgeLabel place_beside(const std::vector<Point>& points, const Text& label,
                           const Obstacles& obstacles, std::span<const Rect> bodies, Ruler& ruler) {
    constexpr int most_steps = 64;
    const Point ideal = ideal_place(points, bodies);
    CellEdgeLabel best;
    long least = LONG_MAX;
    for (const int measure : {200, 110, 64}) {
        const Paragraph& text = ruler.wrap(label, label_font, measure);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Point from = points[i - 1];
            const Point to = points[i];
            const Rect reach =
                Rect::between(from, to).grown(std::ranges::max(text.size) + gap_to_route);
            std::vector<Obstacle> near;
            std::ranges::copy_if(
                obstacles.all(), std::back_inserter(near),
                [&](const Obstacle& obstacle) { return obstacle.rect.overlaps(reach); });
            const int steps = std::clamp(steps_between(from, to) / 4 * 2, 2, most_steps);
            for (int step = 1; step < steps; ++step) {
                const Point at = part_way(from, to, step, steps);
                long cost = steps_between(at, ideal) + second_line_cost * std::ssize(text.lines);
                for (const Rect& rect : places_beside(
                         at, {to[x_axis] - from[x_axis], to[y_axis] - from[y_axis]}, text.size)) {
                    const bool is_over_cells = std::ranges::any_of(
                        bodies, [&](const Rect& body) { return body.grown(3).overlaps(rect); });
                    const long crowding = ++cost < least ? cost_among(near, rect) : 0;
                    if (const long total = cost + crowding + (is_over_cells ? over_cells_cost : 0);
                        total < least) {
                        least = total;
                        best = {rect, &text, crowding < collision_cost, is_over_cells};
                    }
                }
            }
        }
    }
    return best;
}

} // namespace figrender::spec
