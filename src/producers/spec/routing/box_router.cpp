#include "producers/spec/routing/box_router.hpp"

#include <climits>
#include <stdexcept>

namespace figrender::spec {
namespace {

constexpr int shared_stretch_cost = 2;
constexpr int border_cost = 8;
constexpr int foreign_band_cost = 7;      // For each step in a band that holds neither end.
constexpr int straying_cost = 14;         // For each step outside a band that holds both.
constexpr int padding_cost = 7;           // For each step that hugs a border.
constexpr int near_tab_cost = 4;          // For each track nearer the tab than the second gutter.
constexpr int facing_box_cost = 22;       // An arrow at a band seems to mean the box behind it.
constexpr int most_port_cost = 8;         // A port costs 1 for each track from the middle.
constexpr int hairpin_sharing_factor = 4; // A hairpin minds a shared port this much more.

int nominal_length(Track track, Axis axis) {
    if (track == Track::cell)
        return axis == x_axis ? 30 : 20;
    return carries_lanes(track) ? 10 : 2;
}

/// Whether `end` is a band that has to be met from within.
bool surrounds(const Grid& grid, const EdgeEnd& end, const EdgeEnd& far_end) {
    return end.is_band && !far_end.is_band &&
           grid.block_of(end).holds(grid.block_of(far_end).first());
}

} // namespace

/// A* over arrivals.
class BoxRouter::Search {
public:
    Search(BoxRouter& router, const Edge& edge)
        : router_(router), grid_(router.grid_), lattice_(router.lattice_), edge_(edge),
          goal_(grid_.block_of(edge.to)) {
        ++router.searches_;
        for (const auto& band : grid_.bands)
            for (const EdgeEnd* end : {&edge.from, &edge.to})
                if (band && band->holds(grid_.block_of(*end).first()))
                    home_rows_.push_back(band->rows);
    }

    BoxRoute run() {
        for (const Port& port : router_.ports(edge_.to, edge_.from))
            arrival(lattice_.state_of(port.node, opposite(port.outward))).port_cost = port.cost;
        for (const Port& port : router_.ports(edge_.from, edge_.to))
            step(port.node, port.outward, {.cost = port.cost, .own_cost = port.cost}, -1);
        while (!queue_.empty()) {
            const auto [estimate, state] = queue_.top();
            queue_.pop();
            const Arrival& here = arrival(state);
            if (here.port_cost >= 0)
                return {lattice_.way_to(state, router_.arrivals_), here.own_cost};
            if (estimate == here.cost + least_remaining(lattice_.node_of(state)))
                expand(state);
        }
        throw std::logic_error("an edge has no route");
    }

private:
    Arrival& arrival(int state) {
        Arrival& found = router_.arrivals_[state];
        if (found.search != router_.searches_)
            found = {.search = router_.searches_, .cost = INT_MAX};
        return found;
    }

    int least_remaining(Spot spot) const {
        std::array<int, 2> gaps{};
        for (const Axis axis : both_axes) {
            const std::vector<int>& distances = router_.distances_[axis];
            const int nearest = std::clamp(spot[axis], goal_[axis].first, goal_[axis].last);
            gaps[axis] = std::abs(distances[spot[axis]] - distances[nearest]);
        }
        return gaps[x_axis] + gaps[y_axis] + (gaps[x_axis] && gaps[y_axis] ? bend_cost : 0);
    }

    /// A route never passes through a band that it starts or ends on.
    bool is_open(Spot spot) const {
        const auto allows = [&](const EdgeEnd& end, const EdgeEnd& far_end) {
            const Block& block = grid_.block_of(end);
            if (surrounds(grid_, end, far_end))
                return Block{block.columns.grown(-1), block.rows.grown(-1)}.holds(spot);
            return !end.is_band || !block.holds(spot);
        };
        return !router_.place(spot).is_taken && allows(edge_.from, edge_.to) &&
               allows(edge_.to, edge_.from);
    }

    void expand(int state) {
        const Spot spot = lattice_.node_of(state);
        const Side heading = Lattice::heading_of(state);
        const auto& passing = router_.place(spot).passing;
        for (const Side side : all_sides) {
            if (side == opposite(heading))
                continue;
            Arrival so_far = arrival(state);
            if (side == heading) {
                so_far.cost += crossing_cost * passing[other(axis_of(side))];
            } else {
                // Whether joining a lane's track means crossing it depends on the far end.
                so_far.cost += bend_cost + crossing_cost * (passing[x_axis] + passing[y_axis]) / 4;
                so_far.own_cost += bend_cost;
            }
            step(spot, side, so_far, state);
        }
    }

    void step(Spot from, Side heading, const Arrival& so_far, int previous) {
        const Axis axis = axis_of(heading);
        const Spot spot = moved(from, heading, 1);
        if (!lattice_.holds(spot) || !carries_lanes(grid_.track(other(axis), spot)))
            return;
        const int state = lattice_.state_of(spot, heading);
        Arrival& best = arrival(state);
        if (best.port_cost < 0 && !is_open(spot))
            return;
        const int own_cost = step_cost(from, spot, axis) + std::max(best.port_cost, 0);
        const int cost = so_far.cost + own_cost + router_.sharing_cost(from, heading);
        if (cost >= best.cost)
            return;
        best.cost = cost;
        best.own_cost = so_far.own_cost + own_cost;
        best.previous = previous;
        queue_.emplace(cost + least_remaining(spot), state);
    }

    bool is_within_one_band() const {
        return home_rows_.size() == 2 && home_rows_[0] == home_rows_[1];
    }

    int step_cost(Spot from, Spot to, Axis axis) const {
        int cost =
            std::abs(router_.distances_[axis][to[axis]] - router_.distances_[axis][from[axis]]);
        constexpr int second_gutter = 6;
        if (grid_.track(axis, to) == Track::tab && to[x_axis] > 0)
            cost += near_tab_cost * std::max(0, second_gutter - to[x_axis]);
        if (!router_.place(to).is_in_band)
            return cost + (is_within_one_band() ? straying_cost : 0);
        if (grid_.track(axis, to) == Track::border)
            cost += border_cost;
        if (grid_.track(other(axis), to) == Track::padding)
            cost += padding_cost;
        const bool is_home =
            std::ranges::any_of(home_rows_, [&](Range rows) { return rows.holds(to[y_axis]); });
        return is_home ? cost : cost + foreign_band_cost;
    }

    BoxRouter& router_;
    const Grid& grid_;
    const Lattice& lattice_;
    const Edge& edge_;
    Block goal_;
    std::vector<Range> home_rows_;
    StateQueue queue_;
};

BoxRouter::BoxRouter(const Grid& grid)
    : grid_(grid), lattice_{{grid.count(x_axis), grid.count(y_axis)}}, places_(lattice_.nodes()),
      arrivals_(lattice_.states()) {
    for (const Axis axis : both_axes) {
        int start = 0;
        for (const Track track : grid.tracks[axis]) {
            distances_[axis].push_back(start + nominal_length(track, axis) / 2);
            start += nominal_length(track, axis);
        }
    }
    const auto take = [&](Spot spot) { place(spot).is_taken = true; };
    for (const Block& box : grid.boxes)
        for_each_cell(box, take);
    if (grid.legend)
        for_each_cell(*grid.legend, take);
    for (const auto& band : grid.bands) {
        if (!band)
            continue;
        for_each_cell(*band, [&](Spot spot) { place(spot).is_in_band = true; });
        // However long the label, its tab covers the padding. Spacing moves later lanes past it.
        const Spot above_padding{band->columns.first + 1, band->rows.first - 1};
        if (grid.track(y_axis, above_padding) == Track::tab)
            take(above_padding);
    }
}

BoxRoute BoxRouter::find(const Edge& edge) {
    const bool turns_a_corner = edge.from.side && edge.to.side && edge.from.side != edge.to.side;
    return edge.is_loop() && !turns_a_corner ? hairpin(edge) : Search(*this, edge).run();
}

std::vector<Port> BoxRouter::ports(const EdgeEnd& end, const EdgeEnd& far_end) const {
    const Block& block = grid_.block_of(end);
    const bool from_within = surrounds(grid_, end, far_end);
    std::vector<Port> found;
    for (const Side side : all_sides) {
        if (end.side && side != end.side)
            continue;
        const Axis axis = axis_of(side);
        const Range along = block[other(axis)];
        const int outermost = direction_of(side) > 0 ? block[axis].last : block[axis].first;
        for (int track = along.first; track <= along.last; ++track) {
            const Spot spot = oriented(axis, outermost, track);
            const Track kind = grid_.track(other(axis), spot);
            if (kind != Track::cell && kind != Track::gutter)
                continue;
            const int off_centre = std::abs(2 * track - along.first - along.last) / 2;
            const int cost = std::min(off_centre, most_port_cost) +
                             (end.is_band && kind == Track::cell ? facing_box_cost : 0);
            found.push_back({spot, from_within ? opposite(side) : side, cost});
        }
    }
    return found;
}

int BoxRouter::sharing_cost(Spot from, Side heading) {
    const Spot to = moved(from, heading, 1);
    const Axis axis = axis_of(heading);
    const auto is_end = [&](Spot spot) {
        return place(spot).is_taken || grid_.track(axis, spot) == Track::border;
    };
    return place(std::min(from, to)).leaving[axis] *
           (is_end(from) || is_end(to) ? shared_port_cost : shared_stretch_cost);
}

BoxRoute BoxRouter::hairpin(const Edge& edge) {
    EdgeEnd end = edge.from;
    end.side = edge.from.side ? edge.from.side : edge.to.side;
    BoxRoute best;
    int least = INT_MAX;
    for (const Port& port : ports(end, end)) {
        const Axis axis = axis_of(port.outward);
        Spot turn = moved(port.node, port.outward, 1);
        if (!carries_lanes(grid_.track(axis, turn)))
            turn = moved(turn, port.outward, 1);
        const int cost = port.cost +
                         hairpin_sharing_factor * sharing_cost(port.node, port.outward) +
                         shared_stretch_cost * place(turn).passing[other(axis)];
        if (cost < least) {
            least = cost;
            best = {{port.node, turn, turn, port.node}, port.cost};
        }
    }
    return best;
}

void BoxRouter::count_traffic(const BoxRoute& route, int change) {
    for (const Segment& segment : segments_of(route.spots)) {
        const auto [low, high] = segment.bounds();
        const Axis axis = segment.axis();
        for (Spot spot = low; spot != high; ++spot[axis]) {
            place(spot).leaving[axis] += change;
            if (spot != low)
                place(spot).passing[axis] += change;
        }
    }
}

} // namespace figrender::spec
