#include "producers/spec/routing/plan.hpp"

#include "base/containers.hpp"
#include "producers/spec/routing/sketch.hpp"

#include <numeric>
#include <tuple>

namespace figrender::spec {
namespace {

/// Short edges go first, since they have the fewest good routes. Loops take what is left.
std::vector<std::size_t> routing_order(const Spec& spec, const Grid& grid) {
    const auto key = [&](std::size_t index) {
        const Edge& edge = spec.edges[index];
        const Block from = grid.block_of(spec, edge.from);
        const Block to = grid.block_of(spec, edge.to);
        int distance = 0;
        for (const Axis axis : both_axes)
            distance +=
                std::max({0, from[axis].first - to[axis].last, to[axis].first - from[axis].last});
        return std::tuple(edge.is_loop(), edge.from.is_group || edge.to.is_group, distance, index);
    };
    std::vector<std::size_t> order(spec.edges.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    return order;
}

/// `request`, tied in turn to each side that its author left open.
std::vector<RouteRequest> variations_of(const RouteRequest& request) {
    const auto& [from, to] = std::tie(request.from, request.to);
    std::vector<RouteRequest> variations;
    for (const auto end : {&RouteRequest::from, &RouteRequest::to})
        if (!(request.*end).side && !(from.rect == to.rect && (from.side || to.side)))
            for (const Side side : all_sides)
                (variations.emplace_back(request).*end).side = side;
    return variations;
}

class Planner {
public:
    Planner(const Spec& spec, const Grid& grid)
        : grid_(grid), sketch_(spec, grid), router_(sketch_.obstacles(), spec.edges.size()),
          requests_(
              transformed(spec.edges, [&](const Edge& edge) { return sketch_.request_for(edge); })),
          order_(routing_order(spec, grid)), routes_(spec.edges.size()) {}

    Lanes run() {
        // A search that is hurried would lose more than it gains by knowing of the later edges.
        constexpr std::size_t most_to_improve = 400;
        route_each();
        if (routes_.size() <= most_to_improve) {
            route_each();
            untangle();
        }
        Lanes lanes = assign_lanes(grid_, routes_);
        for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
            lanes.all[lanes.of_edge[edge].first].is_central |=
                requests_[edge].from.centre.has_value();
            lanes.all[lanes.of_edge[edge].last].is_central |= requests_[edge].to.centre.has_value();
        }
        return lanes;
    }

private:
    struct Score {
        std::vector<int> crossings;
        long cost = 0;
    };

    void route_each() {
        for (const std::size_t edge : order_) {
            router_.remove(routes_[edge]);
            routes_[edge] = find(requests_[edge]);
            router_.add(routes_[edge]);
        }
    }

    /// There always is a route, since gutters surround every box and group.
    Route find(const RouteRequest& request) {
        const auto& [from, to] = std::tie(request.from, request.to);
        const bool turns_a_corner = from.side && to.side && from.side != to.side;
        return from.rect == to.rect && !turns_a_corner ? hairpin(from.side ? from : to)
                                                       : router_.find(request);
    }

    /// A loop that returns to the side that it left, with both its corners in one spot.
    Route hairpin(const RouteEnd& end) const {
        const Port port = std::ranges::min(router_.ports(end, end), {}, [](const Port& each) {
            return each.cost + 4 * each.sharing_cost;
        });
        const Axis axis = axis_of(port.outward);
        Spot turn = moved(port.node, port.outward, 1);
        if (!carries_lanes(grid_.tracks[axis][turn[axis]]))
            turn = moved(turn, port.outward, 1);
        return {{port.node, turn, turn, port.node}, port.cost};
    }

    Score score_routes() const {
        const Lanes lanes = assign_lanes(grid_, routes_);
        Score score{count_crossings(lanes)};
        std::map<std::pair<Spot, Side>, long> users; // Of each port.
        for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
            const std::vector<Spot>& spots = routes_[edge].nodes;
            for (const auto& [end, way] :
                 {std::pair(&requests_[edge].from, Segment{spots[0], spots[1]}),
                  std::pair(&requests_[edge].to, Segment{spots.back(), spots[spots.size() - 2]})})
                score.cost += users[{way.from, way.heading()}]++ * end->sharing_cost;
            score.cost += routes_[edge].cost + score.crossings[edge] * crossing_cost / 2;
        }
        return score;
    }

    /// The router can only guess at crossings between edges that share a track. This tries other
    /// sides for the edges that cross or wind, and counts. Each trial costs as much as the figure
    /// is large, so large figures get few.
    void untangle() {
        constexpr int effort = 8000;
        trials_left_ = effort / std::max(1, static_cast<int>(routes_.size()));
        best_ = score_routes();
        const std::vector longest_first(order_.rbegin(), order_.rend());
        for (bool improved = true; improved;) {
            improved = false;
            for (const std::size_t edge : longest_first)
                if (trials_left_ > 0 && (best_.crossings[edge] > 0 || routes_[edge].bends() > 1))
                    improved |= try_other_sides(edge);
        }
    }

    bool try_other_sides(std::size_t edge) {
        const long cost_before = best_.cost;
        Route kept = routes_[edge];
        std::vector<std::vector<Spot>> tried{kept.nodes};
        router_.remove(kept);
        for (const RouteRequest& variation : variations_of(requests_[edge])) {
            --trials_left_;
            const Route& route = routes_[edge] = find(variation);
            const int most_saved = best_.crossings[edge] * crossing_cost + bend_cost;
            if (route.cost >= kept.cost + most_saved || std::ranges::count(tried, route.nodes) > 0)
                continue;
            tried.push_back(route.nodes);
            if (Score score = score_routes(); score.cost < best_.cost) {
                best_ = std::move(score);
                kept = route;
            }
        }
        router_.add(kept);
        routes_[edge] = std::move(kept);
        return best_.cost < cost_before;
    }

    const Grid& grid_;
    Sketch sketch_;
    Router router_;
    std::vector<RouteRequest> requests_;
    std::vector<std::size_t> order_;
    std::vector<Route> routes_;
    Score best_;
    int trials_left_ = 0;
};

} // namespace

Plan make_plan(const Spec& spec) {
    Plan plan{make_grid(spec)};
    plan.lanes = Planner(spec, plan.grid).run();
    return plan;
}

} // namespace figrender::spec
