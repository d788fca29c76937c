#include "producers/spec/routing/plan.hpp"

#include "producers/spec/routing/sketch.hpp"

#include <numeric>
#include <tuple>

namespace figrender::spec {
namespace {

/// Short edges go first, since they have the fewest good routes. Loops and edges that merge take
/// what is left.
std::vector<std::size_t> routing_order(const std::vector<RouteRequest>& requests) {
    const auto key = [&](std::size_t index) {
        const auto& [from, to, headings] = requests[index];
        const Rect both = from.rect.joined(to.rect);
        return std::tuple(from.rect == to.rect || to.merges, both.size(x_axis) + both.size(y_axis),
                          index);
    };
    std::vector<std::size_t> order(requests.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    return order;
}

/// Tied in turn to each side that its author left open. One that a loop names is for both its ends.
std::vector<RouteRequest> variations_of(const RouteRequest& request) {
    const auto& [from, to, headings] = request;
    std::vector<RouteRequest> variations;
    for (const auto end : {&RouteRequest::from, &RouteRequest::to})
        for (const Side side : all_sides)
            if (from.rect == to.rect ? !from.side && !to.side : !(request.*end).side)
                (variations.emplace_back(request).*end).side = side;
    return variations;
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
        std::vector<int> merging;
        for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
            const auto [first, last] = lanes.of_edge[edge];
            lanes.all[first].is_central = requests_[edge].from.centre.has_value();
            lanes.all[last].is_central |= requests_[edge].to.centre.has_value();
            if (requests_[edge].to.merges)
                merging.push_back(last);
        }
        merge_lanes(lanes, std::move(merging));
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
        std::map<std::tuple<Spot, Side, bool>, long> users; // Of each port, by whether they merge.
        const auto share = [&](const RouteEnd& end, Segment way) {
            const auto count = [&](bool merging) -> long& {
                return users[{way.from, way.heading(), merging}];
            };
            score.cost += end.sharing_cost * (count(false) + (end.merges ? 0 : count(true)));
            ++count(end.merges);
        };
        for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
            share(requests_[edge].from, routes_[edge].start());
            share(requests_[edge].to, routes_[edge].finish());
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
        for (const RouteRequest& variation : variations_of(requests_[edge])) {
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
