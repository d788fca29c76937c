#include "producers/spec/routing/router.hpp"

#include <climits>
#include <utility>

namespace figrender::spec {
namespace {

constexpr int shared_step_cost = 21;
constexpr long off_centre_cost = 160;   // At the very end of a side.
constexpr int between_cells_cost = 120; // Off the middle of any one cell.
constexpr int facing_box_cost = 235;    // An arrow at a group seems to mean the box behind it.
constexpr int hairpin_traffic_factor = 4;
constexpr int corner_cost = 2400;
constexpr int no_room_cost = 1'000'000;
constexpr int shared_effort = 200'000; // In arrivals that are looked at.

} // namespace

/// A*. Since bends have a cost, its states are nodes together with a leg: one of the four headings,
/// or of those that were asked for.
class Router::Search {
public:
    Search(Router& router, const RouteRequest& request)
        : router_(router), request_(request), is_free_(request.headings.empty()),
          legs_(is_free_ ? std::span<const Side>(all_sides) : request.headings),
          leg_count_(static_cast<int>(legs_.size())) {
        ++router.searches_;
        router.arrivals_.resize(router.nodes_.size() * legs_.size());
    }

    Route run() {
        for (const Port& port : router_.ports(request_.to, request_.from))
            for (int leg = 0; leg < leg_count_; ++leg)
                if (may_be_last(leg) && legs_[leg] == opposite(port.outward))
                    arrival(state_of(port.node, leg)).goal_cost = port.cost;
        for (const Port& port : router_.ports(request_.from, request_.to))
            for (int leg = 0; leg < leg_count_; ++leg)
                if (may_be_first(leg) && legs_[leg] == port.outward)
                    step(port.node, leg, -1, port.cost);
        for (int effort = 0; !queue_.empty();) {
            std::ranges::pop_heap(queue_, std::greater());
            const int state = queue_.back().second;
            queue_.pop_back();
            if (arrival(state).goal_cost >= 0)
                return route_to(state);
            if (std::exchange(arrival(state).is_final, true))
                continue;
            expand(state);
            if (++effort % router_.patience_ == 0)
                hurry();
        }
        return {};
    }

private:
    bool may_be_first(int leg) const { return is_free_ || leg == 0; }
    bool may_be_last(int leg) const { return is_free_ || leg == leg_count_ - 1; }
    int state_of(Point node, int leg) const { return router_.index_of(node) * leg_count_ + leg; }
    Side heading_of(int state) const { return legs_[state % leg_count_]; }
    Point node_of(int state) const {
        const auto [row, column] = std::div(state / leg_count_, router_.count(x_axis));
        return {column, row};
    }

    Arrival& arrival(int state) {
        Arrival& found = router_.arrivals_[state];
        if (found.search != router_.searches_)
            found = {.cost = LONG_MAX, .search = router_.searches_};
        return found;
    }

    long estimate(long cost, Point node, Side heading) const {
        const auto& [low, high] = request_.to.rect;
        Point gap = router_.point_at(node);
        for (const Axis axis : both_axes)
            gap[axis] = std::clamp(gap[axis], low[axis], high[axis]) - gap[axis];
        const Axis axis = axis_of(heading);
        const int bends = gap[axis] * direction_of(heading) < 0 ? 2 : gap[other(axis)] != 0 ? 1 : 0;
        const long distance = std::abs(gap[x_axis]) + std::abs(gap[y_axis]);
        return cost + pull_ * distance + long{bend_cost} * bends;
    }

    void hurry() {
        // Slowly at first, which loses little. Much more, and a text would be worth crossing.
        constexpr long most_pull = 500;
        pull_ = std::min(pull_ + std::max(3L, pull_ / 8), most_pull);
        for (auto& [key, state] : queue_)
            key = estimate(arrival(state).cost, node_of(state), heading_of(state));
        std::ranges::make_heap(queue_, std::greater());
    }

    bool may_turn_at(Point node) const {
        const auto is_near = [&](const RouteEnd& end) {
            return end.run_up > 0 && end.rect.grown(end.run_up).has_inside(router_.point_at(node));
        };
        return !is_near(request_.from) && !is_near(request_.to);
    }

    void expand(int state) {
        const Point node = node_of(state);
        const int leg = state % leg_count_;
        const long cost = arrival(state).cost;
        step(node, leg, state, cost);
        if (!may_turn_at(node))
            return;
        if (is_free_ || leg + 1 < leg_count_)
            step(node, (leg + 1) % leg_count_, state, cost + bend_cost);
        if (is_free_)
            step(node, (leg + leg_count_ - 1) % leg_count_, state, cost + bend_cost);
    }

    /// A route never passes through a group that it ends on.
    bool may_enter(Point node) const {
        const auto allows = [&](const RouteEnd& end) {
            return end.kind != RouteEnd::Kind::group ||
                   end.rect.has_inside(router_.point_at(node)) == end.is_met_from_within;
        };
        return !router_.node_at(node).is_in_wall && allows(request_.from) && allows(request_.to);
    }

    void step(Point from, int leg, int previous, long cost) {
        const Axis axis = axis_of(legs_[leg]);
        const Point to = moved(from, legs_[leg], 1);
        const LineCost line = router_.lines_[other(axis)][to[other(axis)]];
        if (to[axis] < 0 || to[axis] == router_.count(axis) || line == LineCost::closed)
            return;
        const int state = state_of(to, leg);
        Arrival& best = arrival(state);
        if (best.is_final || (best.goal_cost < 0 && !may_enter(to)))
            return;
        const long length = steps_between(router_.point_at(from), router_.point_at(to));
        cost += router_.node_at(std::min(from, to)).obstacle_cost[axis] +
                router_.traffic_cost(from, legs_[leg]) + length * static_cast<int>(line) +
                std::max(best.goal_cost, 0);
        if (cost < best.cost) {
            best.cost = cost;
            best.previous = previous;
            queue_.emplace_back(estimate(cost, to, legs_[leg]), state);
            std::ranges::push_heap(queue_, std::greater());
        }
    }

    Route route_to(int state) {
        Route route{{node_of(state)}, arrival(state).cost};
        for (; state >= 0; state = arrival(state).previous) {
            const Side heading = heading_of(state);
            const Point from = moved(node_of(state), heading, -1);
            route.cost -= router_.traffic_cost(from, heading);
            if (arrival(state).previous < 0 || heading_of(arrival(state).previous) != heading)
                route.nodes.push_back(from);
        }
        std::ranges::reverse(route.nodes);
        return route;
    }

    Router& router_;
    const RouteRequest& request_;
    bool is_free_;
    std::span<const Side> legs_;
    int leg_count_;

    /// What each pixel to the goal is taken to cost. At first it is the least that one can.
    long pull_ = static_cast<int>(LineCost::middle);

    /// A heap of estimates with their states. Ties go to the lower state, so the result is unique.
    std::vector<std::pair<long, int>> queue_;
};

Router::Router(const Obstacles& obstacles, std::size_t edges)
    : patience_(shared_effort / std::max(1, static_cast<int>(edges))) {
    for (const Axis axis : both_axes) {
        for (const auto& [position, cost] : obstacles.lines[axis]) {
            positions_[axis].push_back(position);
            lines_[axis].push_back(cost);
        }
    }
    nodes_.resize(positions_[x_axis].size() * positions_[y_axis].size());
    for (const Obstacle& obstacle : obstacles.all)
        charge(obstacle);
}

Route Router::find(const RouteRequest& request) {
    const auto& [from, to, headings] = request;
    const bool turns_a_corner = from.side && to.side && from.side != to.side;
    return from.rect == to.rect && !turns_a_corner ? hairpin(from.side ? from : to)
                                                   : Search(*this, request).run();
}

/// The end must have a port with an open line beyond it, as all on a sketch have.
Route Router::hairpin(const RouteEnd& end) {
    const Port port = std::ranges::min(ports(end, end), {}, [&](const Port& each) {
        return each.cost + hairpin_traffic_factor * traffic_cost(each.node, each.outward);
    });
    const Axis axis = axis_of(port.outward);
    Point turn = moved(port.node, port.outward, 1);
    while (lines_[axis][turn[axis]] == LineCost::closed)
        turn = moved(turn, port.outward, 1);
    return {{port.node, turn, turn, port.node}, port.cost};
}

Area Router::nodes_in(const Rect& rect) const {
    Area area;
    for (const Axis axis : both_axes) {
        const std::vector<int>& all = positions_[axis];
        area[axis] = {
            static_cast<int>(std::ranges::lower_bound(all, rect.low[axis]) - all.begin()),
            static_cast<int>(std::ranges::upper_bound(all, rect.high[axis]) - all.begin()) - 1};
    }
    return area;
}

/// Adds an obstacle's cost to each step that passes through it.
void Router::charge(const Obstacle& obstacle) {
    const Rect& rect = obstacle.rect;
    const Area inside = nodes_in(rect.grown(-1));
    if (obstacle.cost == ObstacleCost::wall)
        return for_each_cell(inside, [&](Point node) { node_at(node).is_in_wall = true; });
    for (const Axis axis : both_axes) {
        Area steps = inside;
        steps[axis] = {std::max(inside[axis].first - 1, 0),
                       std::min(inside[axis].last, count(axis) - 2)};
        for_each_cell(steps, [&](Point node) {
            const long length = std::min(positions_[axis][node[axis] + 1], rect.high[axis]) -
                                std::max(positions_[axis][node[axis]], rect.low[axis]);
            node_at(node).obstacle_cost[axis] +=
                static_cast<int>(obstacle.cost) * std::max(0L, length);
        });
    }
}

/// Nothing if no route may meet the end on that line.
std::optional<int> Router::port_cost(const RouteEnd& end, Axis along, int line) const {
    const int position = positions_[along][line];
    const LineCost kind = lines_[along][line];
    if (end.centre)
        return position == (*end.centre)[along] ? std::optional(0) : std::nullopt;
    const bool is_cells = end.kind == RouteEnd::Kind::cells;
    const int to_corner = std::min(position - end.rect.low[along], end.rect.high[along] - position);
    const bool is_corner = is_cells && to_corner == 0;
    if (end.by_corner.value_or(is_corner) != is_corner)
        return std::nullopt;
    if (is_corner)
        return corner_cost;
    const int half = std::max(1, end.rect.size(along) / 2);
    if (to_corner < std::min(half, is_cells ? 4 : 8) || (!is_cells && kind >= LineCost::rule))
        return std::nullopt;
    const auto cost = static_cast<int>(off_centre_cost * (half - to_corner) / half);
    if (kind == LineCost::middle)
        return cost + (end.kind == RouteEnd::Kind::group ? facing_box_cost : 0);
    return cost + (is_cells ? between_cells_cost : 0);
}

std::vector<Router::Port> Router::ports(const RouteEnd& end, const RouteEnd& far_end) const {
    const Area nodes = nodes_in(end.rect);
    std::vector<Port> found;
    for (const Side side : all_sides) {
        const Axis axis = axis_of(side);
        const int outermost = direction_of(side) > 0 ? nodes[axis].last : nodes[axis].first;
        const Side outward = end.is_met_from_within ? opposite(side) : side;
        const Range lines = nodes[other(axis)];
        for (int line = lines.first; end.allows(side) && line <= lines.last; ++line) {
            const auto cost = port_cost(end, other(axis), line);
            const Point node = oriented(axis, outermost, line);
            const Segment run_up{point_at(node), moved(point_at(node), outward, end.run_up)};
            const bool has_room =
                end.rect == far_end.rect || !passes_through(run_up, far_end.rect.grown(1));
            if (cost)
                found.push_back({node, outward, *cost + (has_room ? 0 : no_room_cost)});
        }
    }
    return found;
}

/// Coming to a route's line costs half a crossing, and so does leaving it: whether two that run
/// side by side will cross is settled only when their lanes are put in order.
void Router::charge(const Route& route, const RouteRequest& request, int times) {
    const auto charge_step = [&](Point node, Side heading, int cost) {
        const Point next = moved(node, heading, 1);
        traffic_cost(node, heading) += times * cost;
        if (const Axis axis = axis_of(heading); next[axis] >= 0 && next[axis] < count(axis))
            traffic_cost(next, opposite(heading)) += times * cost;
    };
    for (const Segment& segment : segments_of(route.nodes)) {
        const Side heading = segment.heading();
        for (Point at = segment.from; at != segment.to; at = moved(at, heading, 1)) {
            charge_step(at, heading, shared_step_cost);
            for (const int turn : {-1, 1})
                charge_step(at, turned(heading, turn), at == segment.from ? 0 : crossing_cost / 2);
        }
    }
    if (route.nodes.empty())
        return;
    charge_step(route.start().from, route.start().heading(), request.from.sharing_cost);
    if (const Segment last = route.finish(); request.to.merges) // It minds only those that leave.
        traffic_cost(last.from, last.heading()) += times * request.to.sharing_cost;
    else
        charge_step(last.from, last.heading(), request.to.sharing_cost);
}

} // namespace figrender::spec
