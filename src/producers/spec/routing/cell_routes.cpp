#include "producers/spec/routing/cell_routes.hpp"

#include "base/containers.hpp"

#include <numeric>
#include <tuple>

namespace figrender::spec {
namespace {

/// Four cells meet at a corner. A short slant from there to this point shows which is meant. Any
/// other port stays as it is.
Point inside_corner(const Rect& rect, Point port) {
    constexpr int depth = 5;
    Point inside = port;
    for (const Axis axis : both_axes) {
        if (port[axis] != rect.low[axis] && port[axis] != rect.high[axis])
            return port;
        inside[axis] += std::clamp(rect.middle(axis) - port[axis], -depth, depth);
    }
    return inside;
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
        obstacles.all.push_back({end.rect.grown(end.kind == RouteEnd::Kind::cells ? -1 : 0)});
        obstacles.add_lines_round(end.rect, 0);
        obstacles.add_lines_round(end.rect, -4); // To pass the number of a row.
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
std::optional<CellRoute> slanted_route(const Obstacles& obstacles, const CellRequest& request) {
    const auto& [from, to, planned, edges] = request;
    constexpr int least_gap = 24;
    constexpr int flattest = 8; // Pixels sideways for each pixel of the gap.
    if (from.kind != RouteEnd::Kind::cells || to.kind != from.kind ||
        from.rect.is_in_line_with(to.rect))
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

CellRoute judged(std::vector<Point> points, const Obstacles& obstacles,
                 const CellRequest& request) {
    CellRoute route;
    if (points.empty())
        return route;
    for (const Segment& segment : segments_of(points)) {
        route.turns.headings.push_back(segment.heading());
        route.crosses_something |= is_blocked(obstacles, segment, ObstacleCost::solid);
        route.follows_a_line |= follows_line(obstacles, segment);
    }
    const Point first = inside_corner(request.from.rect, points.front());
    const Point last = inside_corner(request.to.rect, points.back());
    route.turns.by_corner = {first != points.front(), last != points.back()};
    points.insert(points.begin(), first);
    points.push_back(last);
    std::ranges::unique_copy(points, std::back_inserter(route.points));
    return route;
}

} // namespace

CellRoute find_cell_route(Obstacles obstacles, const CellRequest& request) {
    const auto& [from, to, planned, edges] = request;
    add_route_ends(obstacles, from, to);
    if (auto slanted = slanted_route(obstacles, request))
        return *slanted;

    std::vector<std::optional<Turns>> wishes; // From the best. The last is for any turns.
    if (planned && !planned->is_slanted)
        wishes.push_back(planned);
    for (const Axis axis : both_axes)
        if (from.rect.overlaps(to.rect, other(axis)) &&
            !from.rect.grown(to.run_up).overlaps(to.rect))
            wishes.emplace_back(Turns{{side_facing(from.rect, to.rect, axis)}});
    wishes.emplace_back();

    Router router(obstacles, edges);
    const auto faults = [](const CellRoute& route) {
        return std::tuple(route.points.empty(), route.crosses_something, route.follows_a_line);
    };
    CellRoute best;
    for (const std::optional<Turns>& wish : wishes) {
        RouteRequest one{from, to};
        if (wish) {
            one.headings = wish->headings;
            one.from.by_corner = wish->by_corner[0];
            one.to.by_corner = wish->by_corner[1];
        }
        CellRoute route = judged(
            transformed(router.find(one).nodes, [&](Point node) { return router.point_at(node); }),
            obstacles, request);
        if (route.is_clear() && !route.follows_a_line)
            return route;
        // A straight line with a fault may have a worse one than the cheapest way has.
        if ((!wish || wish == planned) && faults(route) < faults(best))
            best = std::move(route);
    }
    return best;
}

} // namespace figrender::spec
