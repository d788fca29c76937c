#include "producers/spec/routing/plan.hpp"

#include "producers/spec/routing/box_router.hpp"

#include <numeric>
#include <tuple>

namespace figrender::spec {
namespace {

/// Short edges go first, since they have the fewest good routes. Loops take what is left.
std::vector<std::size_t> routing_order(const Spec& spec, const Grid& grid) {
    const auto key = [&](std::size_t index) {
        const Edge& edge = spec.edges[index];
        const Block& from = grid.block_of(edge.from);
        const Block& to = grid.block_of(edge.to);
        int distance = 0;
        for (const Axis axis : both_axes)
            distance +=
                std::max({0, from[axis].first - to[axis].last, to[axis].first - from[axis].last});
        return std::tuple(edge.is_loop(), edge.from.is_band || edge.to.is_band, distance, index);
    };
    std::vector<std::size_t> order(spec.edges.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    return order;
}

/// `edge`, tied in turn to each side that its author left open.
std::vector<Edge> variations_of(const Edge& edge) {
    std::vector<Edge> variations;
    for (const auto end : {&Edge::from, &Edge::to}) {
        if ((edge.*end).side || (edge.is_loop() && (edge.from.side || edge.to.side)))
            continue;
        for (const Side side : all_sides) {
            Edge& variation = variations.emplace_back(Edge{edge.from, edge.to});
            (variation.*end).side = side;
        }
    }
    return variations;
}

class Planner {
public:
    Planner(const Spec& spec, const Grid& grid)
        : spec_(spec), grid_(grid), router_(grid), order_(routing_order(spec, grid)),
          routes_(spec.edges.size()) {}

    std::vector<BoxRoute> run() {
        // In the second pass every edge knows of all the others.
        for (int pass = 0; pass < 2; ++pass) {
            for (const std::size_t edge : order_) {
                router_.remove(routes_[edge]);
                routes_[edge] = router_.find(spec_.edges[edge]);
                router_.add(routes_[edge]);
            }
        }
        untangle();
        return std::move(routes_);
    }

private:
    struct Score {
        std::vector<int> crossings;
        int cost = 0;
    };

    Score score_routes() const {
        const Lanes lanes = assign_lanes(grid_, routes_);
        Score score{count_crossings(lanes), count_shared_ports(lanes) * shared_port_cost};
        for (std::size_t edge = 0; edge < routes_.size(); ++edge)
            score.cost += routes_[edge].cost + score.crossings[edge] * crossing_cost / 2;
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
        const int cost_before = best_.cost;
        BoxRoute kept = routes_[edge];
        std::vector<std::vector<Spot>> tried{kept.spots};
        router_.remove(kept);
        for (const Edge& variation : variations_of(spec_.edges[edge])) {
            --trials_left_;
            routes_[edge] = router_.find(variation);
            const BoxRoute& route = routes_[edge];
            const int most_saved = best_.crossings[edge] * crossing_cost + bend_cost;
            if (route.cost >= kept.cost + most_saved || std::ranges::count(tried, route.spots) > 0)
                continue;
            tried.push_back(route.spots);
            if (Score score = score_routes(); score.cost < best_.cost) {
                best_ = std::move(score);
                kept = route;
            }
        }
        router_.add(kept);
        routes_[edge] = std::move(kept);
        return best_.cost < cost_before;
    }

    const Spec& spec_;
    const Grid& grid_;
    BoxRouter router_;
    std::vector<std::size_t> order_;
    std::vector<BoxRoute> routes_;
    Score best_;
    int trials_left_ = 0;
};

} // namespace

Plan make_plan(const Spec& spec) {
    Plan plan{make_grid(spec)};
    plan.lanes = assign_lanes(plan.grid, Planner(spec, plan.grid).run());
    return plan;
}

} // namespace figrender::spec
