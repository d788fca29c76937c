#include "producers/spec/routing/box_router.hpp"

#include <climits>
#include <queue>
#include <stdexcept>

namespace figrender::spec {
namespace {

constexpr int shared_stretch_cost = 2;
constexpr int border_cost = 8;
constexpr int foreign_band_cost = 7; // For each step in a band that holds neither end.
constexpr int straying_cost = 14;    // For each step outside a band that holds both.
constexpr int padding_cost = 7;      // For each step that hugs a border.
constexpr int near_tab_cost = 4;     // For each track nearer the tab than the second gutter.
constexpr int facing_box_cost = 22;  // An arrow at a band seems to mean the box behind it.

Spot next_spot(Spot spot, Side heading) {
    return moved(spot, heading, 1);
}

int nominal_length(Track track, Axis axis) {
    if (track == Track::cell)
        return axis == x_axis ? 30 : 20;
    return carries_lanes(track) ? 10 : 2;
}

Spot first_spot(const Block& block) {
    return {block[x_axis].first, block[y_axis].first};
}

Block interior(const Block& band) {
    return {Range{band[x_axis].first + 1, band[x_axis].last - 1},
            Range{band[y_axis].first + 1, band[y_axis].last - 1}};
}

template <typename Action>
void for_each_spot(const Block& block, Action action) {
    for (int y = block[y_axis].first; y <= block[y_axis].last; ++y)
        for (int x = block[x_axis].first; x <= block[x_axis].last; ++x)
            action(Spot{x, y});
}

/// Whether `end` is a band that has to be met from within.
bool surrounds(const Grid& grid, const EdgeEnd& end, const EdgeEnd& far_end) {
    return end.is_band && !far_end.is_band &&
           holds(grid.block_of(end), first_spot(grid.block_of(far_end)));
}

} // namespace

/// A* over arrivals.
class BoxRouter::Search {
public:
    Search(BoxRouter& router, const Edge& edge)
        : router_(router), grid_(router.grid_), edge_(edge), goal_(grid_.block_of(edge.to)) {
        ++router.searches_;
        for (const auto& band : grid_.bands)
            for (const EdgeEnd* end : {&edge.from, &edge.to})
                if (band && holds(*band, first_spot(grid_.block_of(*end))))
                    home_rows_.push_back((*band)[y_axis]);
    }

    BoxRoute run() {
        for (const Port& port : router_.ports(edge_.to, edge_.from))
            arrival(state_of(port.spot, opposite(port.outward))).port_cost = port.cost;
        for (const Port& port : router_.ports(edge_.from, edge_.to))
            step(port.spot, port.outward, {.cost = port.cost, .own_cost = port.cost}, -1);
        while (!queue_.empty()) {
            const auto [estimate, state] = queue_.top();
            queue_.pop();
            const Arrival& here = arrival(state);
            if (here.port_cost >= 0)
                return trace_back(state);
            if (estimate == here.cost + least_remaining(spot_of(state)))
                expand(state);
        }
        throw std::logic_error("an edge has no route");
    }

private:
    int state_of(Spot spot, Side heading) const {
        return router_.index(spot) * 4 + static_cast<int>(heading);
    }
    Spot spot_of(int state) const {
        return {state / 4 % grid_.count(x_axis), state / 4 / grid_.count(x_axis)};
    }
    static Side heading_of(int state) { return static_cast<Side>(state % 4); }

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
            if (surrounds(grid_, end, far_end))
                return holds(interior(grid_.block_of(end)), spot);
            return !end.is_band || !holds(grid_.block_of(end), spot);
        };
        return !router_.places_[router_.index(spot)].is_taken && allows(edge_.from, edge_.to) &&
               allows(edge_.to, edge_.from);
    }

    void expand(int state) {
        const Spot spot = spot_of(state);
        const Side heading = heading_of(state);
        const auto& passing = router_.places_[router_.index(spot)].passing;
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
        const Spot spot = next_spot(from, heading);
        if (spot[axis] < 0 || spot[axis] >= grid_.count(axis) ||
            !carries_lanes(grid_.track(other(axis), spot)))
            return;
        const int state = state_of(spot, heading);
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
        if (!router_.places_[router_.index(to)].is_in_band)
            return cost + (is_within_one_band() ? straying_cost : 0);
        if (grid_.track(axis, to) == Track::border)
            cost += border_cost;
        if (grid_.track(other(axis), to) == Track::padding)
            cost += padding_cost;
        const bool is_home = std::any_of(home_rows_.begin(), home_rows_.end(),
                                         [&](Range rows) { return rows.holds(to[y_axis]); });
        return is_home ? cost : cost + foreign_band_cost;
    }

    BoxRoute trace_back(int state) {
        BoxRoute route{{spot_of(state)}, arrival(state).own_cost};
        for (; state >= 0; state = arrival(state).previous) {
            const int previous = arrival(state).previous;
            if (previous < 0 || heading_of(previous) != heading_of(state))
                route.spots.push_back(next_spot(spot_of(state), opposite(heading_of(state))));
        }
        std::reverse(route.spots.begin(), route.spots.end());
        return route;
    }

    using Entry = std::pair<int, int>; // Ties go to the lower state, so the result is unique.

    BoxRouter& router_;
    const Grid& grid_;
    const Edge& edge_;
    Block goal_;
    std::vector<Range> home_rows_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

BoxRouter::BoxRouter(const Grid& grid)
    : grid_(grid), places_(grid.tracks[x_axis].size() * grid.tracks[y_axis].size()),
      arrivals_(places_.size() * all_sides.size()) {
    for (const Axis axis : both_axes) {
        int start = 0;
        for (const Track track : grid.tracks[axis]) {
            distances_[axis].push_back(start + nominal_length(track, axis) / 2);
            start += nominal_length(track, axis);
        }
    }
    const auto take = [&](Spot spot) { places_[index(spot)].is_taken = true; };
    for (const Block& box : grid.boxes)
        for_each_spot(box, take);
    if (grid.legend)
        for_each_spot(*grid.legend, take);
    for (const auto& band : grid.bands) {
        if (!band)
            continue;
        for_each_spot(*band, [&](Spot spot) { places_[index(spot)].is_in_band = true; });
        // However long the label, its tab covers the padding. Spacing moves later lanes past it.
        const Spot above_padding{(*band)[x_axis].first + 1, (*band)[y_axis].first - 1};
        if (grid.track(y_axis, above_padding) == Track::tab)
            take(above_padding);
    }
}

BoxRoute BoxRouter::find(const Edge& edge) {
    const bool turns_a_corner = edge.from.side && edge.to.side && edge.from.side != edge.to.side;
    return edge.is_loop() && !turns_a_corner ? hairpin(edge) : Search(*this, edge).run();
}

std::vector<BoxRouter::Port> BoxRouter::ports(const EdgeEnd& end, const EdgeEnd& far_end) const {
    const Block& block = grid_.block_of(end);
    const bool from_within = surrounds(grid_, end, far_end);
    std::vector<Port> found;
    for (const Side side : all_sides) {
        if (end.side && side != end.side)
            continue;
        const Axis axis = axis_of(side);
        const Range along = block[other(axis)];
        Spot spot{};
        spot[axis] = direction_of(side) > 0 ? block[axis].last : block[axis].first;
        for (int track = along.first; track <= along.last; ++track) {
            spot[other(axis)] = track;
            const Track kind = grid_.track(other(axis), spot);
            if (kind != Track::cell && kind != Track::gutter)
                continue;
            const int off_centre = std::abs(2 * track - along.first - along.last) / 2;
            const int cost = std::min(off_centre, 8) +
                             (end.is_band && kind == Track::cell ? facing_box_cost : 0);
            found.push_back({spot, from_within ? opposite(side) : side, cost});
        }
    }
    return found;
}

int BoxRouter::sharing_cost(Spot from, Side heading) const {
    const Spot to = next_spot(from, heading);
    const Axis axis = axis_of(heading);
    const auto is_end = [&](Spot spot) {
        return places_[index(spot)].is_taken || grid_.track(axis, spot) == Track::border;
    };
    return places_[index(std::min(from, to))].leaving[axis] *
           (is_end(from) || is_end(to) ? shared_port_cost : shared_stretch_cost);
}

BoxRoute BoxRouter::hairpin(const Edge& edge) const {
    EdgeEnd end = edge.from;
    end.side = edge.from.side ? edge.from.side : edge.to.side;
    BoxRoute best;
    int least = INT_MAX;
    for (const Port& port : ports(end, end)) {
        const Axis axis = axis_of(port.outward);
        Spot turn = next_spot(port.spot, port.outward);
        if (!carries_lanes(grid_.track(axis, turn)))
            turn = next_spot(turn, port.outward);
        const int cost = port.cost + 4 * sharing_cost(port.spot, port.outward) +
                         shared_stretch_cost * places_[index(turn)].passing[other(axis)];
        if (cost < least) {
            least = cost;
            best = {{port.spot, turn, turn, port.spot}, port.cost};
        }
    }
    return best;
}

void BoxRouter::count_traffic(const BoxRoute& route, int change) {
    for (std::size_t i = 1; i < route.spots.size(); ++i) {
        const auto [low, high] = std::minmax(route.spots[i - 1], route.spots[i]);
        const Axis axis = low[x_axis] == high[x_axis] ? y_axis : x_axis;
        for (Spot spot = low; spot != high; ++spot[axis]) {
            places_[index(spot)].leaving[axis] += change;
            if (spot != low)
                places_[index(spot)].passing[axis] += change;
        }
    }
}

} // namespace figrender::spec
