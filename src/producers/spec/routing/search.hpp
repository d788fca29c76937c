#pragma once

// What the two routers share. Each runs A* over a lattice of nodes. Since bends have a cost, a
// state of the search is a node together with the heading in which it is reached.

#include "producers/spec/reading/geometry.hpp"

#include <queue>

namespace figrender::spec {

/// Where a route may start or end.
struct Port {
    Point node{};
    Side outward = Side::right;
    int cost = 0;
};

/// Estimates with their states. Ties go to the lower state, so the result is unique.
using StateQueue =
    std::priority_queue<std::pair<long, int>, std::vector<std::pair<long, int>>, std::greater<>>;

/// Numbers the nodes and the states.
struct Lattice {
    static constexpr int headings = all_sides.size();

    Size count{};

    int nodes() const { return count[x_axis] * count[y_axis]; }
    int states() const { return nodes() * headings; }
    bool holds(Point node) const { return Rect{{}, plus(count, {-1, -1})}.encloses({node, node}); }

    int index_of(Point node) const { return node[y_axis] * count[x_axis] + node[x_axis]; }
    int state_of(Point node, Side heading) const {
        return index_of(node) * headings + static_cast<int>(heading);
    }
    Point node_of(int state) const {
        return {state / headings % count[x_axis], state / headings / count[x_axis]};
    }
    static Side heading_of(int state) { return all_sides[state % headings]; }

    /// The first node, each bend and the last node of the way to `state`. The arrival at each state
    /// has the `previous` one, which is negative for the first step.
    template <typename Arrival>
    std::vector<Point> way_to(int state, const std::vector<Arrival>& arrivals) const {
        std::vector<Point> way{node_of(state)};
        for (; state >= 0; state = arrivals[state].previous) {
            const int previous = arrivals[state].previous;
            if (previous < 0 || heading_of(previous) != heading_of(state))
                way.push_back(moved(node_of(state), heading_of(state), -1));
        }
        std::ranges::reverse(way);
        return way;
    }
};

} // namespace figrender::spec
