#include "producers/spec/layout/cell_edge_labels.hpp"

#include "producers/spec/painting/theme.hpp"

#include <climits>

namespace figrender::spec {
namespace {

// Costs are comparable with pixels from the ideal place.
constexpr long collision_cost = 100'000;
constexpr long over_shading_cost = 2000;
constexpr long over_cells_cost = 400;
constexpr long cramped_cost = 20;
constexpr long text_line_cost = 40;

/// The two places beside a point of a segment, the usual one first: above, or to the right.
std::array<Rect, 2> places_beside(const Segment& segment, Point point, Size size) {
    const auto toward = [&](Point direction) {
        Point low{};
        for (const Axis axis : both_axes)
            low[axis] = point[axis] + (direction[axis] > 0   ? label_gap
                                       : direction[axis] < 0 ? -label_gap - size[axis]
                                                             : -size[axis] / 2);
        return Rect::at(low, size);
    };
    const auto [from, to] = segment;
    Point normal{sign(to[y_axis] - from[y_axis]), sign(from[x_axis] - to[x_axis])};
    if (normal[y_axis] > 0 || (normal[y_axis] == 0 && normal[x_axis] < 0))
        normal = {-normal[x_axis], -normal[y_axis]};
    return {toward(normal), toward({-normal[x_axis], -normal[y_axis]})};
}

/// The middle of the longest stretch of the line that is outside the cells, or else of its longest
/// segment.
Point ideal_place(const std::vector<Point>& points, std::span<const Rect> bodies) {
    std::pair<int, int> longest{-1, -1};
    Point ideal{};
    for (const Segment& segment : segments_of(points)) {
        const int length = steps_between(segment.from, segment.to);
        std::vector<Point> outside;
        for (int step = 0; step <= length; ++step) {
            const Point at = segment.part_way(step, length);
            if (std::ranges::none_of(bodies, [&](const Rect& body) {
                    return body.encloses({at, at});
                }))
                outside.push_back(at);
        }
        if (const std::pair lengths(static_cast<int>(outside.size()), length); lengths > longest) {
            longest = lengths;
            ideal = outside.empty() ? segment.part_way(1, 2) : outside[outside.size() / 2];
        }
    }
    return ideal;
}

long cost_among(const std::vector<Obstacle>& obstacles, const Rect& rect) {
    long cost = 0;
    for (const Obstacle& obstacle : obstacles)
        if (obstacle.rect.overlaps(rect))
            cost += obstacle.cost >= ObstacleCost::line      ? collision_cost
                    : obstacle.cost == ObstacleCost::shading ? over_shading_cost
                                                             : cramped_cost;
    return cost;
}

bool is_over(std::span<const Rect> bodies, const Rect& rect) {
    constexpr int clearance = 3;
    return std::ranges::any_of(
        bodies, [&](const Rect& body) { return body.grown(clearance).overlaps(rect); });
}

} // namespace

bool place_beside(Connector& edge, const Text& label, const Obstacles& obstacles,
                  std::span<const Rect> bodies, Ruler& ruler) {
    constexpr int most_steps = 64;
    const Point ideal = ideal_place(edge.points, bodies);
    bool is_clear = false;
    long least = LONG_MAX;
    for (const int measure : {200, usual_label_measure, 64}) {
        const Paragraph& text = ruler.wrap(label, label_font, measure);
        for (const Segment& segment : segments_of(edge.points)) {
            const Rect reach = segment.bounds().grown(std::ranges::max(text.size) + label_gap);
            std::vector<Obstacle> near;
            std::ranges::copy_if(
                obstacles.all, std::back_inserter(near),
                [&](const Obstacle& obstacle) { return obstacle.rect.overlaps(reach); });
            // About every second pixel, and an even number so that the middle is among them.
            const int steps =
                std::clamp(steps_between(segment.from, segment.to) / 4 * 2, 2, most_steps);
            for (int step = 1; step < steps; ++step) {
                const Point at = segment.part_way(step, steps);
                long cost = steps_between(at, ideal) + text_line_cost * std::ssize(text.lines);
                for (const Rect& rect : places_beside(segment, at, text.size)) {
                    ++cost; // So that the usual side wins a tie.
                    if (cost >= least)
                        break;
                    const long crowding = cost_among(near, rect);
                    const bool is_over_cells = is_over(bodies, rect);
                    const long total = cost + crowding + (is_over_cells ? over_cells_cost : 0);
                    if (total < least) {
                        least = total;
                        is_clear = crowding < collision_cost;
                        edge.label.clear();
                        text.place(rect, Align::centre, edge.look.ink, edge.label);
                        edge.label_has_paper = is_over_cells || !is_clear;
                    }
                }
            }
        }
    }
    return is_clear;
}

} // namespace figrender::spec
