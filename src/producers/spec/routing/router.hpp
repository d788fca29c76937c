#pragma once

// Finds the way of every edge. It sees only lines and obstacles: those of a sketch of the grid for
// edges between boxes, and those of the finished picture for edges at cells.

#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {

// In the units of ObstacleCost.
inline constexpr int bend_cost = 480;
inline constexpr int crossing_cost = 1170;

struct RouteEnd {
    enum class Kind { box, group, cells };

    Kind kind = Kind::box;
    Rect rect;
    std::optional<Side> side;
    std::optional<Point> centre;   ///< Of a shape that is met only in line with that.
    int run_up = 0;                ///< How far from it a route must run before it turns.
    int sharing_cost = 150;        ///< For each other route at the same port.
    std::optional<bool> by_corner; ///< Whether cells must be met at a corner, or must not.
    bool merges = false; ///< With the other routes that do so at its port, into one arrow.
    bool is_met_from_within = false;

    bool allows(Side each) const { return !side || side == each; }
};

/// For a loop that cannot come back to the side that it left.
inline void part_loop_ends(RouteEnd& from, RouteEnd& to) {
    from.side = from.side.value_or(to.side ? turned(*to.side, 1) : Side::right);
    to.side = to.side && to.side != from.side ? to.side : turned(*from.side, -1);
}

struct RouteRequest {
    RouteEnd from;
    RouteEnd to;
    std::vector<Side> headings; ///< If there are any, the route has these and no others.
};

/// A node is where two lines meet: the index of each.
struct Route {
    std::vector<Point> nodes; ///< The first, each bend, and the last. None if there is no way.
    long cost = 0;            ///< Whatever other routes do.

    int bends() const { return static_cast<int>(nodes.size()) - 2; }

    /// Its first and last segments, each from its port outward.
    Segment start() const { return {nodes[0], nodes[1]}; }
    Segment finish() const { return {nodes.back(), nodes[nodes.size() - 2]}; }
};

class Router {
public:
    /// The figure's `edges` share a fixed effort. A search that uses up its share makes for its
    /// goal more and more directly, so the time for one edge hardly grows with the figure.
    Router(const Obstacles& obstacles, std::size_t edges);

    /// A loop with no two sides named returns to the side that it left, turning in one node.
    Route find(const RouteRequest& request);

    /// Later routes may share its lines, at a cost.
    void add(const Route& route, const RouteRequest& request) { charge(route, request, 1); }
    void remove(const Route& route, const RouteRequest& request) { charge(route, request, -1); }

    Point point_at(Point node) const {
        return {positions_[x_axis][node[x_axis]], positions_[y_axis][node[y_axis]]};
    }

private:
    struct Node {
        std::array<long, 2> obstacle_cost{}; ///< Of the step to the next node on each axis.
        std::array<int, 4> traffic_cost{};   ///< Of the step toward each side.
        bool is_in_wall = false;
    };

    /// Where a route may start or end: the outermost node of an end on some line.
    struct Port {
        Point node{};
        Side outward = Side::right;
        int cost = 0;
    };

    /// The best way found to arrive at a node with a heading.
    struct Arrival {
        long cost = 0;
        int search = 0; ///< The rest is left over from an earlier search unless this is current.
        int previous = -1;
        int goal_cost = -1; ///< Not negative where the route may end.
        bool is_final = false;
    };

    class Search;

    int count(Axis axis) const { return static_cast<int>(positions_[axis].size()); }
    int index_of(Point node) const { return node[y_axis] * count(x_axis) + node[x_axis]; }
    Node& node_at(Point node) { return nodes_[index_of(node)]; }
    int& traffic_cost(Point from, Side heading) {
        return node_at(from).traffic_cost[static_cast<int>(heading)];
    }
    Area nodes_in(const Rect& rect) const; ///< With those on its sides.
    void charge(const Obstacle& obstacle);
    Route hairpin(const RouteEnd& end);
    void charge(const Route& route, const RouteRequest& request, int times);
    std::optional<int> port_cost(const RouteEnd& end, Axis along, int line) const;
    std::vector<Port> ports(const RouteEnd& end, const RouteEnd& far_end) const;

    std::array<std::vector<int>, 2> positions_;
    std::array<std::vector<LineCost>, 2> lines_;
    std::vector<Node> nodes_;
    std::vector<Arrival> arrivals_;
    int patience_;
    int searches_ = 0;
};

} // namespace figrender::spec
