#include "producers/spec/routing/cell_router.hpp"

#include <climits>
#include <numeric>
#include <queue>

namespace figrender::spec {
namespace {

// In the units of ObstacleCost.
constexpr long turn_cost = 480;
constexpr long off_centre_cost = 200;    // At the very end of a side.
constexpr long between_cells_cost = 120; // Off the middle of any one cell.
constexpr long corner_cost = 2400;
constexpr long other_side_cost = 8000;
constexpr long no_room_cost = 1'000'000;

constexpr int corner_stub = 5;

/// How far from its end an edge must run before it turns.
int run_up(const RouteEnd& end) {
    return end.has_arrow ? arrow_length + 3 : 6;
}

bool is_blocked(const Obstacles& obstacles, Point from, Point to) {
    return std::ranges::any_of(obstacles.all(), [&](const Obstacle& obstacle) {
        return obstacle.cost >= ObstacleCost::mark && passes_through(from, to, obstacle.rect);
    });
}

bool follows_line(const Obstacles& obstacles, Point from, Point to) {
    constexpr int longest_crossing = 16;
    const Rect segment = Rect::between(from, to);
    const Axis along = segment.size(x_axis) > 0 ? x_axis : y_axis;
    return std::ranges::any_of(obstacles.all(), [&](const Obstacle& obstacle) {
        return obstacle.cost == ObstacleCost::line && obstacle.rect.overlaps(segment) &&
               std::min(segment.high[along], obstacle.rect.high[along]) -
                       std::max(segment.low[along], obstacle.rect.low[along]) >
                   longest_crossing;
    });
}

/// Between the facing sides of two cells that share no row or column of pixels.
std::optional<CellRoute> slanted_route(const Obstacles& obstacles, const RouteEnd& from,
                                       const RouteEnd& to) {
    constexpr int least_gap = 24;
    constexpr int flattest = 8;
    if (!from.is_cell || !to.is_cell || from.rect.overlaps(to.rect, x_axis) ||
        from.rect.overlaps(to.rect, y_axis))
        return std::nullopt;
    std::optional<CellRoute> best;
    int widest_gap = least_gap - 1;
    for (const Axis axis : {y_axis, x_axis}) {
        const Axis across = other(axis);
        const Side leaves = side_toward(axis, to.rect.low[axis] - from.rect.low[axis]);
        const int gap =
            (to.rect.edge(opposite(leaves)) - from.rect.edge(leaves)) * direction_of(leaves);
        const int lean = sign(to.rect.low[across] - from.rect.low[across]);
        // Off the middle, which an upright edge may want.
        const auto port = [&](const Rect& rect, Side side, int toward) {
            const Point middle = with(rect.centre(), axis, rect.edge(side));
            return with(middle, across, middle[across] + toward * rect.size(across) / 4);
        };
        const Point start = port(from.rect, leaves, lean);
        const Point stop = port(to.rect, opposite(leaves), -lean);
        if (gap <= widest_gap || std::abs(stop[across] - start[across]) > flattest * gap ||
            from.side.value_or(leaves) != leaves ||
            to.side.value_or(opposite(leaves)) != opposite(leaves) ||
            is_blocked(obstacles, start, stop))
            continue;
        widest_gap = gap;
        best = {{start, stop}, {leaves, opposite(leaves), true}};
    }
    return best;
}

/// A* over the places where the obstacles's lines meet, each with a heading.
class CellRouteSearch {
public:
    CellRouteSearch(const Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to)
        : from_(from), to_(to) {
        for (const Axis axis : both_axes) {
            for (const auto& [position, cost] : obstacles.lines(axis)) {
                lines_[axis].push_back(position);
                line_costs_[axis].push_back(static_cast<int>(cost));
            }
        }
        const std::size_t places = lines_[x_axis].size() * lines_[y_axis].size();
        arrivals_.resize(places * all_sides.size());
        for (const Axis axis : both_axes) {
            obstacle_costs_[axis].resize(places);
            for (const Obstacle& obstacle : obstacles.all())
                charge(obstacle, axis);
        }
    }

    CellRoute run(const std::optional<EndSides>& preferred) {
        std::map<int, long> goals;
        for (const Port& port :
             ports(to_, from_, preferred ? std::optional(preferred->arrives) : std::nullopt))
            goals[state_of(port.place, opposite(port.outward))] = port.cost;
        for (const Port& port :
             ports(from_, to_, preferred ? std::optional(preferred->leaves) : std::nullopt))
            step(port.place, port.outward, port.cost, -1);

        int best = -1;
        long least = LONG_MAX;
        std::size_t effort = 0;
        while (!queue_.empty() && queue_.top().first < least) {
            const auto [estimate, state] = queue_.top();
            queue_.pop();
            const long cost = arrivals_[state].cost;
            if (estimate != cost + least_remaining(place_of(state)))
                continue;
            if (const auto goal = goals.find(state);
                goal != goals.end() && cost + goal->second < least) {
                least = cost + goal->second;
                best = state;
            }
            expand(state);
            ++effort;
        }
        CellRoute route = best < 0 ? CellRoute{} : trace_back(best);
        route.effort = effort;
        return route;
    }

private:
    using Place = std::array<int, 2>; ///< The index of a line on each axis.

    struct Port {
        Place place;
        Side outward;
        long cost = 0;
    };

    struct Arrival {
        long cost = LONG_MAX;
        int previous = -1;
    };

    int count(Axis axis) const { return static_cast<int>(lines_[axis].size()); }
    int index_of(Place place) const { return place[y_axis] * count(x_axis) + place[x_axis]; }
    int state_of(Place place, Side heading) const {
        return index_of(place) * 4 + static_cast<int>(heading);
    }
    Place place_of(int state) const {
        return {state / 4 % count(x_axis), state / 4 / count(x_axis)};
    }
    static Side heading_of(int state) { return all_sides[state % 4]; }
    Point point_at(Place place) const {
        return {lines_[x_axis][place[x_axis]], lines_[y_axis][place[y_axis]]};
    }

    /// The first line at or after `position`.
    int line_from(Axis axis, int position) const {
        return static_cast<int>(std::ranges::lower_bound(lines_[axis], position) -
                                lines_[axis].begin());
    }

    /// Adds a obstacle's cost to each step along `axis` that passes through it.
    void charge(const Obstacle& obstacle, Axis axis) {
        const auto& [low, high] = obstacle.rect;
        const Axis across = other(axis);
        const std::vector<int>& stops = lines_[axis];
        const int first_step = std::max(0, line_from(axis, low[axis] + 1) - 1);
        Place place{};
        for (place[across] = line_from(across, low[across] + 1);
             place[across] < count(across) && lines_[across][place[across]] < high[across];
             ++place[across])
            for (int& i = place[axis] = first_step; i + 1 < count(axis) && stops[i] < high[axis];
                 ++i)
                obstacle_costs_[axis][index_of(place)] +=
                    static_cast<long>(obstacle.cost) *
                    std::max(0, std::min(stops[i + 1], high[axis]) - std::max(stops[i], low[axis]));
    }

    std::vector<Port> ports(const RouteEnd& end, const RouteEnd& far_end,
                            std::optional<Side> preferred) const {
        std::vector<Port> found;
        for (const Side side : all_sides) {
            if (end.side.value_or(side) != side)
                continue;
            const Axis along = other(axis_of(side));
            const int half = std::max(1, end.rect.size(along) / 2);
            const int clear_of_corner = std::min(half, end.is_cell ? 4 : 8);
            Place place =
                with(Place{}, axis_of(side), line_from(axis_of(side), end.rect.edge(side)));
            for (place[along] = line_from(along, end.rect.low[along]);
                 place[along] <= line_from(along, end.rect.high[along]); ++place[along]) {
                const Point point = point_at(place);
                const int offset = std::abs(point[along] - end.rect.middle(along));
                const bool is_corner = end.is_cell && is_corner_of(end.rect, point);
                if (!is_corner && offset > half - clear_of_corner)
                    continue;
                const bool is_cramped = end.rect != far_end.rect &&
                                        passes_through(point, moved(point, side, arrow_length + 2),
                                                       far_end.rect.grown(1));
                found.push_back(
                    {place, side,
                     (is_corner ? corner_cost : off_centre_cost * offset / half) +
                         (line_costs_[along][place[along]] == static_cast<int>(LineCost::favoured)
                              ? 0
                              : between_cells_cost) +
                         (preferred.value_or(side) != side ? other_side_cost : 0) +
                         (is_cramped ? no_room_cost : 0)});
            }
        }
        return found;
    }

    static bool is_corner_of(const Rect& rect, Point point) {
        return std::ranges::all_of(both_axes, [&](Axis axis) {
            return point[axis] == rect.low[axis] || point[axis] == rect.high[axis];
        });
    }

    long least_remaining(Place place) const {
        const Point point = point_at(place);
        long distance = 0;
        for (const Axis axis : both_axes)
            distance +=
                std::max({0, to_.rect.low[axis] - point[axis], point[axis] - to_.rect.high[axis]});
        return distance * static_cast<long>(LineCost::favoured);
    }

    void expand(int state) {
        const Place place = place_of(state);
        const Rect here{point_at(place), point_at(place)};
        const bool may_turn = !from_.rect.grown(run_up(from_)).overlaps(here) &&
                              !to_.rect.grown(run_up(to_)).overlaps(here);
        for (const Side side : all_sides)
            if (side == heading_of(state) || (may_turn && side != opposite(heading_of(state))))
                step(place, side,
                     arrivals_[state].cost + (side == heading_of(state) ? 0 : turn_cost), state);
    }

    void step(Place from, Side heading, long cost, int previous) {
        const Axis axis = axis_of(heading);
        const Place to = moved(from, heading, 1);
        if (to[axis] < 0 || to[axis] >= count(axis))
            return;
        cost += obstacle_costs_[axis][index_of(std::min(from, to))] +
                static_cast<long>(std::abs(lines_[axis][to[axis]] - lines_[axis][from[axis]])) *
                    line_costs_[other(axis)][to[other(axis)]];
        if (const int state = state_of(to, heading); cost < arrivals_[state].cost) {
            arrivals_[state] = {cost, previous};
            queue_.emplace(cost + least_remaining(to), state);
        }
    }

    CellRoute trace_back(int state) const {
        CellRoute route{{point_at(place_of(state))}, {.arrives = opposite(heading_of(state))}};
        for (; state >= 0; state = arrivals_[state].previous) {
            const int previous = arrivals_[state].previous;
            route.sides.leaves = heading_of(state);
            if (previous < 0 || heading_of(previous) != heading_of(state))
                route.points.push_back(point_at(moved(place_of(state), heading_of(state), -1)));
        }
        step_in_from_corner(from_, route.points);
        std::ranges::reverse(route.points);
        step_in_from_corner(to_, route.points);
        return route;
    }

    /// Four cells meet at a corner. A short slant shows which is meant.
    static void step_in_from_corner(const RouteEnd& end, std::vector<Point>& points) {
        Point inside = points.back();
        if (!is_corner_of(end.rect, inside))
            return;
        for (const Axis axis : both_axes)
            inside[axis] +=
                std::clamp(end.rect.middle(axis) - inside[axis], -corner_stub, corner_stub);
        points.push_back(inside);
    }

    using Entry = std::pair<long, int>; // Ties go to the lower state, so the result is unique.

    const RouteEnd& from_;
    const RouteEnd& to_;
    std::array<std::vector<int>, 2> lines_;
    std::array<std::vector<int>, 2> line_costs_;
    std::array<std::vector<long>, 2> obstacle_costs_; ///< From each place to the next on that axis.
    std::vector<Arrival> arrivals_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

} // namespace

void add_route_ends(Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to) {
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

CellRoute find_cell_route(const Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<EndSides>& preferred) {
    if (!preferred || preferred->is_slanted)
        if (auto slanted = slanted_route(obstacles, from, to))
            return *slanted;
    CellRoute route = CellRouteSearch(obstacles, from, to).run(preferred);
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Rect segment = Rect::between(route.points[i - 1], route.points[i]);
        if (segment.size(x_axis) > 0 && segment.size(y_axis) > 0)
            continue;
        route.crosses_something |= is_blocked(obstacles, segment.low, segment.high);
        route.follows_a_line |= follows_line(obstacles, segment.low, segment.high);
    }
    return route;
}

} // namespace figrender::spec
