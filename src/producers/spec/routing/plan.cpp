#include "producers/spec/routing/plan.hpp"

#include "producers/spec/routing/sketch.hpp"

#include <numeric>
#include <tuple>

namespace figrender::spec {
namespace {

/// Short edges go first, since they have the fewest good routes. Loops take what is left.
std::vector<std::size_t> routing_order(const std::vector<RouteRequest>& requests) {
    const auto key = [&](std::size_t index) {
        const auto& [from, to, zones, headings] = requests[index];
        const Rect both = from.rect.joined(to.rect);
        int gap = 0;
        for (const Axis axis : both_axes)
            gap += std::max(0, both.size(axis) - from.rect.size(axis) - to.rect.size(axis));
        return std::tuple(from.rect == to.rect, std::max(from.kind, to.kind), gap, index);
    };
    std::vector<std::size_t> order(requests.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    return order;
}

class Planner {
public:
    Planner(const Grid& grid, Sketch sketch)
        : grid_(grid), requests_(std::move(sketch.requests)),
          router_(sketch.obstacles, requests_.size()), order_(routing_order(requests_)),
          routes_(requests_.size()) {}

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

    /// There always is a route, since gutters surround every box and group.
    void route_each() {
        for (const std::size_t edge : order_) {
            router_.remove(routes_[edge], requests_[edge]);
            routes_[edge] = router_.find(requests_[edge]);
            router_.add(routes_[edge], requests_[edge]);
        }
    }

    Score score_routes() const {
        const Lanes lanes = assign_lanes(grid_, routes_);
        Score score{count_crossings(lanes)};
        std::map<std::pair<Spot, Side>, long> users; // Of each port.
        for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
            const auto users_of = [&](Segment way) { return users[{way.from, way.heading()}]++; };
            score.cost += users_of(routes_[edge].start()) * requests_[edge].from.sharing_cost;
            score.cost += users_of(routes_[edge].finish()) * requests_[edge].to.sharing_cost;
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
        router_.remove(kept, requests_[edge]);
        for (std::size_t i = 0; i < 2 * all_sides.size(); ++i) {
            RouteRequest variation = requests_[edge];
            std::optional<Side>& side = (i < all_sides.size() ? variation.from : variation.to).side;
            // The one side that a loop names is meant for both its ends.
            if (side || (variation.from.rect == variation.to.rect &&
                         (variation.from.side || variation.to.side)))
                continue;
            side = all_sides[i % all_sides.size()];
            --trials_left_;
            const Route& route = routes_[edge] = router_.find(variation);
            const int most_saved = best_.crossings[edge] * crossing_cost + bend_cost;
            if (route.cost >= kept.cost + most_saved || std::ranges::count(tried, route.nodes) > 0)
                continue;
            tried.push_back(route.nodes);
            if (Score score = score_routes(); score.cost < best_.cost) {
                best_ = std::move(score);
                kept = route;
            }
        }
        router_.add(kept, requests_[edge]);
        routes_[edge] = std::move(kept);
        return best_.cost < cost_before;
    }

    const Grid& grid_;
    std::vector<RouteRequest> requests_;
    Router router_;
    std::vector<std::size_t> order_;
    std::vector<Route> routes_;
    Score best_;
    int trials_left_ = 0;
};

} // namespace

Plan make_plan(const Spec& spec) {
    Plan plan{make_grid(spec)};
    plan.lanes = Planner(plan.grid, sketch_of(spec, plan.grid)).run();
    return plan;
}

} // namespace figrender::spec
