#pragma once

// The router of edges between boxes. It works on the grid, before anything has a size.

#include "producers/spec/routing/grid.hpp"
#include "producers/spec/routing/search.hpp"

namespace figrender::spec {

// In the units of `BoxRoute::cost`, in which a column with its gutter is 40 long.
inline constexpr int bend_cost = 45;
inline constexpr int crossing_cost = 110;
inline constexpr int shared_port_cost = 14;

/// Finds the cheapest route for one edge, given the routes that it has been told of.
class BoxRouter {
public:
    explicit BoxRouter(const Grid& grid);

    /// There always is one, since gutters surround every box and band.
    BoxRoute find(const Edge& edge);

    void add(const BoxRoute& route) { count_traffic(route, 1); }
    void remove(const BoxRoute& route) { count_traffic(route, -1); }

private:
    struct Place {
        bool is_taken = false; ///< By a box, the legend or a tab.
        bool is_in_band = false;
        std::array<int, 2> passing{}; ///< Routes that go straight through, along each axis.
        std::array<int, 2> leaving{}; ///< Routes between here and the next spot on each axis.
    };

    /// The best way found to arrive at a spot with a heading.
    struct Arrival {
        int search = 0; ///< The rest is left over from an earlier search unless this is current.
        int cost = 0;
        int own_cost = 0;
        int previous = -1;
        int port_cost = -1; ///< Not negative where the route may end.
    };

    class Search;

    Place& place(Spot spot) { return places_[lattice_.index_of(spot)]; }
    std::vector<Port> ports(const EdgeEnd& end, const EdgeEnd& far_end) const;
    int sharing_cost(Spot from, Side heading);
    BoxRoute hairpin(const Edge& edge);
    void count_traffic(const BoxRoute& route, int change);

    const Grid& grid_;
    Lattice lattice_;
    std::vector<Place> places_;
    std::array<std::vector<int>, 2> distances_; ///< From the first track to each.
    std::vector<Arrival> arrivals_;
    int searches_ = 0;
};

} // namespace figrender::spec
