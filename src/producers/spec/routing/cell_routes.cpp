#include "producers/spec/routing/cell_routes.hpp"

#include "base/containers.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

/// Four cells meet at a corner. A short slant from there to this point shows which is meant.
std::optional<Point> inside_corner(const Rect& rect, Point corner) {
    constexpr int depth = 5;
    for (const Axis axis : both_axes) {
        if (corner[axis] != rect.low[axis] && corner[axis] != rect.high[axis])
            return std::nullopt;
        corner[axis] += std::clamp(rect.middle(axis) - corner[axis], -depth, depth);
    }
    return corner;
}

bool is_blocked(const Obstacles& obstacles, const Segment& segment, ObstacleCost least) {
    return std::ranges::any_of(obstacles.all, [&](const Obstacle& obstacle) {
        return obstacle.cost >= least && passes_through(segment, obstacle.rect);
    });
}

bool follows_line(const Obstacles& obstacles, const Segment& segment) {
    constexpr int longest_crossing = 4 * arrow_half_width;
    const Rect line = segment.bounds();
    const Axis along = segment.axis();
    return std::ranges::any_of(obstacles.all, [&](const Obstacle& obstacle) {
        const int shared = std::min(line.high[along], obstacle.rect.high[along]) -
                           std::max(line.low[along], obstacle.rect.low[along]);
        return (obstacle.cost == ObstacleCost::line ||
                obstacle.cost == ObstacleCost::beside_edge) &&
               obstacle.rect.overlaps(line) && shared > longest_crossing;
    });
}

/// The lines by which a route leaves and reaches its ends, and the cost of crossing either.
void add_route_ends(Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to) {
    for (const RouteEnd& end : {from, to}) {
        std::erase_if(obstacles.all,
                      [&](const Obstacle& each) { return end.rect.encloses(each.rect); });
        obstacles.all.push_back({end.rect.grown(-1)});
        obstacles.add_lines_round(end.rect, 0);
        obstacles.add_lines_round(end.rect, end.run_up);
        for (const Axis axis : both_axes)
            obstacles.add_line(axis, end.rect.middle(axis), LineCost::middle);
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

Side side_facing(const Rect& from, const Rect& to, Axis axis) {
    return side_toward(axis, to.low[axis] - from.low[axis]);
}

/// Between the facing sides of two cells that share no row or column of pixels.
std::optional<CellRoute> slanted_route(const Obstacles& obstacles, const RouteEnd& from,
                                       const RouteEnd& to, const std::optional<Turns>& planned) {
    constexpr int least_gap = 24;
    constexpr int flattest = 8; // Pixels sideways for each pixel of the gap.
    if (from.kind != RouteEnd::Kind::cells || to.kind != from.kind ||
        from.rect.overlaps(to.rect, x_axis) || from.rect.overlaps(to.rect, y_axis))
        return std::nullopt;
    std::optional<CellRoute> best;
    int widest_gap = least_gap - 1;
    for (const Axis axis : {y_axis, x_axis}) {
        const Axis across = other(axis);
        const Side leaves = side_facing(from.rect, to.rect, axis);
        const Side arrives = opposite(leaves);
        const Turns turns{{leaves}, true};
        const int gap = (to.rect.edge(arrives) - from.rect.edge(leaves)) * direction_of(leaves);
        const int lean = sign(to.rect.low[across] - from.rect.low[across]);
        // Off the middle, which an upright edge may want.
        const auto port = [&](const Rect& rect, Side side, int toward) {
            return oriented(axis, rect.edge(side),
                            rect.middle(across) + toward * rect.size(across) / 4);
        };
        const Segment line{port(from.rect, leaves, lean), port(to.rect, arrives, -lean)};
        if (planned.value_or(turns) == turns && gap > widest_gap &&
            line.bounds().size(across) <= flattest * gap && from.allows(leaves) &&
            to.allows(arrives) && !is_blocked(obstacles, line, ObstacleCost::bar)) {
            widest_gap = gap;
            best = {{line.from, line.to}, turns};
        }
    }
    return best;
}

CellRoute route_with(Router& router, const Obstacles& obstacles, const RouteRequest& request) {
    CellRoute route{
        transformed(router.find(request).nodes, [&](Point node) { return router.point_at(node); })};
    route.crosses_something = route.points.empty();
    if (route.points.empty())
        return route;
    for (const Segment& segment : segments_of(route.points)) {
        route.turns.headings.push_back(segment.heading());
        route.crosses_something |= is_blocked(obstacles, segment, ObstacleCost::solid);
        route.follows_a_line |= follows_line(obstacles, segment);
    }
    const auto first = inside_corner(request.from.rect, route.points.front());
    const auto last = inside_corner(request.to.rect, route.points.back());
    route.turns.by_corner = {first.has_value(), last.has_value()};
    if (first)
        route.points.insert(route.points.begin(), *first);
    if (last)
        route.points.push_back(*last);
    return route;
}

CellRoute upright_route(const Obstacles& obstacles, const RouteEnd& from, const RouteEnd& to,
                        const std::optional<Turns>& planned, std::size_t edges) {
    Router router(obstacles, edges);
    const auto with = [&](const Turns& turns) {
        RouteRequest request{from, to, {}, turns.headings};
        request.from.by_corner = turns.by_corner[0];
        request.to.by_corner = turns.by_corner[1];
        return route_with(router, obstacles, request);
    };
    const auto faults = [](const CellRoute& route) {
        return 2 * route.crosses_something + route.follows_a_line;
    };
    const CellRoute as_planned = planned && !planned->is_slanted ? with(*planned) : CellRoute{};
    if (!as_planned.points.empty() && faults(as_planned) == 0)
        return as_planned;
    for (const Axis axis : both_axes)
        if (from.rect.overlaps(to.rect, other(axis)) &&
            !from.rect.grown(to.run_up).overlaps(to.rect))
            if (CellRoute route = with({{side_facing(from.rect, to.rect, axis)}});
                faults(route) == 0)
                return route;
    const CellRoute cheapest = route_with(router, obstacles, {from, to});
    return !as_planned.points.empty() && faults(as_planned) <= faults(cheapest) ? as_planned
                                                                                : cheapest;
}

} // namespace

CellRoute find_cell_route(Obstacles obstacles, const RouteEnd& from, const RouteEnd& to,
                          const std::optional<Turns>& planned, std::size_t edges) {
    add_route_ends(obstacles, from, to);
    if (auto slanted = slanted_route(obstacles, from, to, planned))
        return *slanted;
    // Most routes stay near their ends, and need not pay for the rest of the figure.
    constexpr int usual_detour = 200;
    const Obstacles near = obstacles.within(from.rect.joined(to.rect).grown(usual_detour));
    CellRoute route = upright_route(near, from, to, planned, edges);
    const bool is_good = !route.crosses_something && planned.value_or(route.turns) == route.turns;
    return is_good || near.lines == obstacles.lines
               ? route
               : upright_route(obstacles, from, to, planned, edges);
}

} // namespace figrender::spec
