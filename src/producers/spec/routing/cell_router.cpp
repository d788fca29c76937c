#include "producers/spec/routing/cell_router.hpp"

#include "producers/spec/routing/search.hpp"

#include <climits>
#include <numeric>

namespace figrender::spec {
namespace {

// In the units of ObstacleCost.
constexpr int turn_cost = 480;
constexpr long off_centre_cost = 200;   // At the very end of a side.
constexpr int between_cells_cost = 120; // Off the middle of any one cell.
constexpr int corner_cost = 2400;
constexpr int other_side_cost = 8000;
constexpr int no_room_cost = 1'000'000;

/// How far from its end an edge must run before it turns.
int run_up(const RouteEnd& end) {
    return end.has_arrow ? arrow_length + 3 : 6;
}

bool allows(const RouteEnd& end, Side side) {
    return !end.side || end.side == side;
}

bool is_corner_of(const Rect& rect, Point point) {
    return std::ranges::all_of(both_axes, [&](Axis axis) {
        return point[axis] == rect.low[axis] || point[axis] == rect.high[axis];
    });
}

/// Four cells meet at a corner. A short slant to this point shows which is meant.
Point inside_corner(const Rect& rect, Point corner) {
    constexpr int depth = 5;
    for (const Axis axis : both_axes)
        corner[axis] += std::clamp(rect.middle(axis) - corner[axis], -depth, depth);
    return corner;
}

bool is_blocked(const Obstacles& obstacles, const Segment& segment) {
    return std::ranges::any_of(obstacles.all, [&](const Obstacle& obstacle) {
        return obstacle.cost >= ObstacleCost::mark && passes_through(segment, obstacle.rect);
    });
}

bool follows_line(const Obstacles& obstacles, const Segment& segment) {
    constexpr int longest_crossing = 16;
    const Rect line = segment.bounds();
    const Axis along = segment.axis();
    return std::ranges::any_of(obstacles.all, [&](const Obstacle& obstacle) {
        const int shared = std::min(line.high[along], obstacle.rect.high[along]) -
                           std::max(line.low[along], obstacle.rect.low[along]);
        return obstacle.cost == ObstacleCost::line && obstacle.rect.overlaps(line) &&
               shared > longest_crossing;
    });
}

/// The lines by which a route leaves and reaches its ends, and the cost of crossing either.
void add_route_ends(Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to) {
    for (const RouteEnd* end : {&from, &to})
        if (end->matrix)
            obstacles.add_lines_of_cells(end->matrix->borders, end->rect);
    for (const RouteEnd* end : {&from, &to}) {
        obstacles.open_marks_at(end->rect);
        obstacles.add_lines_round(end->rect, 0);
        obstacles.add_lines_round(end->rect, run_up(*end));
        for (const Axis axis : both_axes)
            obstacles.add_line(axis, end->rect.middle(axis), LineCost::favoured);
    }
    for (const int distance : {16, 32})
        obstacles.add_lines_round(from.rect.joined(to.rect), distance);
    // The middle of what the two share, or of the gap between them.
    for (const Axis axis : both_axes)
        obstacles.add_line(axis,
                           std::midpoint(std::max(from.rect.low[axis], to.rect.low[axis]),
                                         std::min(from.rect.high[axis], to.rect.high[axis])),
                           LineCost::ordinary);
}

/// Between the facing sides of two cells that share no row or column of pixels.
std::optional<CellRoute> slanted_route(const Obstacles& obstacles, const RouteEnd& from,
                                       const RouteEnd& to) {
    constexpr int least_gap = 24;
    constexpr int flattest = 8; // Pixels sideways for each pixel of the gap.
    if (!from.matrix || !to.matrix || from.rect.overlaps(to.rect, x_axis) ||
        from.rect.overlaps(to.rect, y_axis))
        return std::nullopt;
    std::optional<CellRoute> best;
    int widest_gap = least_gap - 1;
    for (const Axis axis : {y_axis, x_axis}) {
        const Axis across = other(axis);
        const Side leaves = side_toward(axis, to.rect.low[axis] - from.rect.low[axis]);
        const Side arrives = opposite(leaves);
        const int gap = (to.rect.edge(arrives) - from.rect.edge(leaves)) * direction_of(leaves);
        const int lean = sign(to.rect.low[across] - from.rect.low[across]);
        // Off the middle, which an upright edge may want.
        const auto port = [&](const Rect& rect, Side side, int toward) {
            return oriented(axis, rect.edge(side),
                            rect.middle(across) + toward * rect.size(across) / 4);
        };
        const Segment line{port(from.rect, leaves, lean), port(to.rect, arrives, -lean)};
        if (gap > widest_gap && line.bounds().size(across) <= flattest * gap &&
            allows(from, leaves) && allows(to, arrives) && !is_blocked(obstacles, line)) {
            widest_gap = gap;
            best = {{line.from, line.to}, {leaves, arrives, true}};
        }
    }
    return best;
}

/// A* over the nodes where two lines meet. A node is the index of a line on each axis.
class CellRouteSearch {
public:
    CellRouteSearch(const Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to)
        : from_(from), to_(to) {
        for (const Axis axis : both_axes) {
            for (const auto& [position, cost] : obstacles.lines[axis]) {
                lines_[axis].push_back(position);
                line_costs_[axis].push_back(cost);
                ++lattice_.count[axis];
            }
        }
        arrivals_.resize(lattice_.states());
        for (const Axis axis : both_axes) {
            obstacle_costs_[axis].resize(lattice_.nodes());
            for (const Obstacle& obstacle : obstacles.all)
                charge(obstacle, axis);
        }
    }

    CellRoute run(const std::optional<EndSides>& preferred) {
        const auto cost_of = [&](const Port& port, Side EndSides::*end) {
            return port.cost +
                   (preferred && (*preferred).*end != port.outward ? other_side_cost : 0);
        };
        std::map<int, int> goals;
        for (const Port& port : ports(to_, from_))
            goals[lattice_.state_of(port.node, opposite(port.outward))] =
                cost_of(port, &EndSides::arrives);
        for (const Port& port : ports(from_, to_))
            step(port.node, port.outward, cost_of(port, &EndSides::leaves), -1);

        int best = -1;
        long least = LONG_MAX;
        std::size_t effort = 0;
        while (!queue_.empty() && queue_.top().first < least) {
            const auto [estimate, state] = queue_.top();
            queue_.pop();
            const long cost = arrivals_[state].cost;
            if (estimate != cost + least_remaining(lattice_.node_of(state)))
                continue;
            if (const auto goal = goals.find(state);
                goal != goals.end() && cost + goal->second < least) {
                least = cost + goal->second;
                best = state;
            }
            expand(state);
            ++effort;
        }
        CellRoute route = best < 0 ? CellRoute{} : route_to(best);
        route.effort = effort;
        return route;
    }

private:
    struct Arrival {
        long cost = LONG_MAX;
        int previous = -1;
    };

    Point point_at(Point node) const {
        return {lines_[x_axis][node[x_axis]], lines_[y_axis][node[y_axis]]};
    }

    /// The first line at or after `position`.
    int line_from(Axis axis, int position) const {
        return static_cast<int>(std::ranges::lower_bound(lines_[axis], position) -
                                lines_[axis].begin());
    }

    /// Adds an obstacle's cost to each step along `axis` that passes through it.
    void charge(const Obstacle& obstacle, Axis axis) {
        const auto& [low, high] = obstacle.rect;
        const Axis across = other(axis);
        const std::vector<int>& stops = lines_[axis];
        const int first_step = std::max(0, line_from(axis, low[axis] + 1) - 1);
        const int end_step = std::min(line_from(axis, high[axis]), lattice_.count[axis] - 1);
        const int end_line = line_from(across, high[across]);
        for (int line = line_from(across, low[across] + 1); line < end_line; ++line) {
            for (int i = first_step; i < end_step; ++i) {
                const int inside =
                    std::min(stops[i + 1], high[axis]) - std::max(stops[i], low[axis]);
                obstacle_costs_[axis][lattice_.index_of(oriented(axis, i, line))] +=
                    static_cast<long>(obstacle.cost) * std::max(0, inside);
            }
        }
    }

    std::vector<Port> ports(const RouteEnd& end, const RouteEnd& far_end) const {
        std::vector<Port> found;
        for (const Side side : all_sides) {
            if (!allows(end, side))
                continue;
            const Axis along = other(axis_of(side));
            const int half = std::max(1, end.rect.size(along) / 2);
            const int clear_of_corner = std::min(half, end.matrix ? 4 : 8);
            const int side_line = line_from(axis_of(side), end.rect.edge(side));
            const int last_line = line_from(along, end.rect.high[along]);
            for (int line = line_from(along, end.rect.low[along]); line <= last_line; ++line) {
                const Point node = oriented(along, line, side_line);
                const Point point = point_at(node);
                const int offset = std::abs(point[along] - end.rect.middle(along));
                const bool is_corner = end.matrix && is_corner_of(end.rect, point);
                if (!is_corner && offset > half - clear_of_corner)
                    continue;
                int cost =
                    is_corner ? corner_cost : static_cast<int>(off_centre_cost * offset / half);
                if (line_costs_[along][line] != LineCost::favoured)
                    cost += between_cells_cost;
                const Segment arrow{point, moved(point, side, arrow_length + 2)};
                if (end.rect != far_end.rect && passes_through(arrow, far_end.rect.grown(1)))
                    cost += no_room_cost;
                found.push_back({node, side, cost});
            }
        }
        return found;
    }

    long least_remaining(Point node) const {
        const Point point = point_at(node);
        long distance = 0;
        for (const Axis axis : both_axes)
            distance +=
                std::max({0, to_.rect.low[axis] - point[axis], point[axis] - to_.rect.high[axis]});
        return distance * static_cast<long>(LineCost::favoured);
    }

    void expand(int state) {
        const Point node = lattice_.node_of(state);
        const Side heading = Lattice::heading_of(state);
        step(node, heading, arrivals_[state].cost, state);
        const Rect here{point_at(node), point_at(node)};
        if (!from_.rect.grown(run_up(from_)).overlaps(here) &&
            !to_.rect.grown(run_up(to_)).overlaps(here))
            for (const int turn : {-1, 1})
                step(node, turned(heading, turn), arrivals_[state].cost + turn_cost, state);
    }

    void step(Point from, Side heading, long cost, int previous) {
        const Axis axis = axis_of(heading);
        const Point to = moved(from, heading, 1);
        if (!lattice_.holds(to))
            return;
        const LineCost per_pixel = line_costs_[other(axis)][to[other(axis)]];
        cost += obstacle_costs_[axis][lattice_.index_of(std::min(from, to))] +
                static_cast<long>(per_pixel) *
                    std::abs(lines_[axis][to[axis]] - lines_[axis][from[axis]]);
        if (const int state = lattice_.state_of(to, heading); cost < arrivals_[state].cost) {
            arrivals_[state] = {cost, previous};
            queue_.emplace(cost + least_remaining(to), state);
        }
    }

    CellRoute route_to(int state) const {
        std::vector<Point> points = lattice_.way_to(state, arrivals_);
        for (Point& node : points)
            node = point_at(node);
        const EndSides sides{Segment{points[0], points[1]}.heading(),
                             opposite(Lattice::heading_of(state))};
        if (is_corner_of(from_.rect, points.front()))
            points.insert(points.begin(), inside_corner(from_.rect, points.front()));
        if (is_corner_of(to_.rect, points.back()))
            points.push_back(inside_corner(to_.rect, points.back()));
        return {std::move(points), sides};
    }

    const RouteEnd& from_;
    const RouteEnd& to_;
    Lattice lattice_;
    std::array<std::vector<int>, 2> lines_;
    std::array<std::vector<LineCost>, 2> line_costs_;
    std::array<std::vector<long>, 2> obstacle_costs_; ///< From each node to the next on that axis.
    std::vector<Arrival> arrivals_;
    StateQueue queue_;
};

} // namespace

CellRoute find_cell_route(Obstacles obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<EndSides>& preferred) {
    add_route_ends(obstacles, from, to);
    if (!preferred || preferred->is_slanted)
        if (auto slanted = slanted_route(obstacles, from, to))
            return *slanted;
    CellRoute route = CellRouteSearch(obstacles, from, to).run(preferred);
    for (const Segment& segment : segments_of(route.points)) {
        if (!segment.is_slanted()) {
            route.crosses_something |= is_blocked(obstacles, segment);
            route.follows_a_line |= follows_line(obstacles, segment);
        }
    }
    return route;
}

} // namespace figrender::spec
