#include "producers/spec/routing/lanes.hpp"

#include <climits>
#include <map>

namespace figrender::spec {
namespace {

void append_lanes(const Route& route, std::size_t edge, std::vector<Lane>& all) {
    const std::vector<Spot>& spots = route.nodes;
    const bool is_hairpin = route.bends() == 2 && spots[1] == spots[2];
    Axis along = Segment{spots[0], spots[1]}.axis();
    for (std::size_t i = 1; i < spots.size(); ++i, along = other(along)) {
        const Axis across = other(along);
        const int index = static_cast<int>(all.size());
        Lane::End start{spots[i - 1][along]};
        Lane::End stop{spots[i][along]};
        if (i > 1)
            start = {start.track, index - 1, sign(spots[i - 2][across] - spots[i][across])};
        if (i + 1 < spots.size())
            stop = {stop.track, index + 1, sign(spots[i + 1][across] - spots[i][across])};
        const bool forward = start.track <= stop.track;
        all.push_back({edge, along, spots[i][across], forward ? 1 : -1, forward ? start : stop,
                       forward ? stop : start, is_hairpin});
    }
}

/// Follows two lanes that run side by side until their edges part, and returns the side of `b`
/// that `a` must be on for them not to cross there: -1, 1, or 0 if either will do.
int side_at_parting(const std::vector<Lane>& all, const Lane& a, const Lane& b, int toward) {
    const Lane::End& ours = a.end(toward);
    const Lane::End& theirs = b.end(toward);
    if (ours.track != theirs.track)
        return ours.track * toward < theirs.track * toward ? ours.turn : -theirs.turn;
    if (ours.turn != theirs.turn || ours.turn == 0)
        return sign(ours.turn - theirs.turn);
    // Round a shared corner, the inner lane stays the inner one.
    return -toward * ours.turn * side_at_parting(all, all[ours.next], all[theirs.next], ours.turn);
}

/// How strongly `a` should come after `b` (before, if negative). `a` is of the earlier edge.
int preference(const std::vector<Lane>& all, const Lane& a, const Lane& b) {
    constexpr int firm = 4;
    if (a.low.track > b.high.track || b.low.track > a.high.track)
        return 0;
    const auto hug = [](const Lane& lane) { return lane.is_hairpin_tip() ? lane.low.turn : 0; };
    if (hug(a) != 0 || hug(b) != 0) // The tip of a hairpin stays next to its box.
        return firm * sign(hug(a) - hug(b));
    if (a.high.track == b.low.track)
        return firm * sign(a.high.turn - b.low.turn);
    if (a.low.track == b.high.track)
        return firm * sign(a.low.turn - b.high.turn);

    const int ahead = side_at_parting(all, a, b, a.direction);
    const int behind = side_at_parting(all, a, b, -a.direction);
    if (ahead + behind != 0)
        return firm * sign(ahead + behind);
    // They must cross once, or never do. Any rule will serve that holds all along the way.
    return ahead != 0 ? ahead : a.direction * (a.along == x_axis ? -1 : 1);
}

/// Preferences may run in circles, so each lane is put where it overrules the least.
std::vector<int> order_track(const std::vector<Lane>& all, const std::vector<int>& members) {
    std::vector<int> order;
    for (const int lane : members) {
        std::vector<int> overruled{0}; // By each place that it could take.
        for (const int placed : order)
            overruled.push_back(overruled.back() + preference(all, all[placed], all[lane]));
        const auto least = std::min_element(overruled.rbegin(), overruled.rend());
        order.insert(order.begin() + (overruled.rend() - least - 1), lane);
    }
    return order;
}

/// A hairpin's way back is not sorted, but put right after its way out.
void rank_track(Lanes& lanes, std::vector<int>& members) {
    const auto legs_of = [&](int lane) { return lanes.of_edge[lanes.all[lane].edge]; };
    std::erase_if(members, [&](int lane) {
        return lanes.all[lane].in_hairpin && lane == legs_of(lane).last;
    });
    const std::vector<int> order = order_track(lanes.all, members);
    members.clear();
    for (const int lane : order) {
        members.push_back(lane);
        if (lanes.all[lane].in_hairpin && lane == legs_of(lane).first)
            members.push_back(legs_of(lane).last);
    }
    for (int rank = 0; rank < std::ssize(members); ++rank)
        lanes.all[members[rank]].rank = rank;
}

/// Where an end lies among the lanes that run across it. At a box, it stops short of them all.
std::pair<int, int> place_of(const Lanes& lanes, const Lane& lane, int toward) {
    const Lane::End& end = lane.end(toward);
    return {end.track, end.next < 0 ? -toward * INT_MAX : lanes.all[end.next].rank};
}

bool passes(const Lanes& lanes, const Lane& lane, const Lane& across) {
    const std::pair place(across.track, across.rank);
    return place_of(lanes, lane, -1) < place && place < place_of(lanes, lane, 1);
}

} // namespace

Lanes assign_lanes(const Grid& grid, const std::vector<Route>& routes) {
    Lanes lanes;
    for (std::size_t edge = 0; edge < routes.size(); ++edge) {
        const int first = static_cast<int>(lanes.all.size());
        append_lanes(routes[edge], edge, lanes.all);
        lanes.of_edge.push_back({first, static_cast<int>(lanes.all.size()) - 1});
    }
    for (const Axis axis : both_axes)
        lanes.in_track[axis].resize(grid.tracks[axis].size());
    for (int i = 0; i < std::ssize(lanes.all); ++i)
        lanes.in_track[other(lanes.all[i].along)][lanes.all[i].track].push_back(i);
    for (auto& tracks : lanes.in_track)
        for (std::vector<int>& members : tracks)
            rank_track(lanes, members);
    return lanes;
}

void merge_lanes(Lanes& lanes, std::vector<int> last_lanes) {
    std::ranges::stable_sort(last_lanes, {}, [&](int index) {
        const int direction = lanes.all[index].direction;
        const auto [track, rank] = place_of(lanes, lanes.all[index], -direction);
        return std::pair(direction * track, direction * rank);
    });
    std::map<std::array<int, 3>, int> longest; // By the point.
    for (const int index : last_lanes) {
        Lane& lane = lanes.all[index];
        const int first = longest
                              .try_emplace({lane.along, lane.track,
                                            lane.end(lane.direction).track * lane.direction},
                                           index)
                              .first->second;
        if (first != index) {
            lane.merged_into = first;
            lane.rank = lanes.all[first].rank;
            std::erase(lanes.in_track[other(lane.along)][lane.track], index);
        }
    }
}

std::vector<int> count_crossings(const Lanes& lanes) {
    std::vector<int> crossings(lanes.of_edge.size());
    for (const Lane& lane : lanes.all) {
        if (lane.along != x_axis)
            continue;
        for (int track = lane.low.track; track <= lane.high.track; ++track) {
            for (const int index : lanes.in_track[x_axis][track]) {
                const Lane& upright = lanes.all[index];
                if (passes(lanes, lane, upright) && passes(lanes, upright, lane)) {
                    ++crossings[lane.edge];
                    ++crossings[upright.edge];
                }
            }
        }
    }
    return crossings;
}

} // namespace figrender::spec
