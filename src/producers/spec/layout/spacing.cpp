#include "producers/spec/layout/spacing.hpp"

#include "producers/spec/painting/theme.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

/// A lane or a reservation, as one axis sees it.
struct Slot {
    int order = 0;
    int lane = 0; ///< For a reservation, the lane that it is beside.
    int reservation = -1;
    int size = 0;
    std::vector<std::pair<std::size_t, int>> followers; ///< And the least distance to each.
    int head = 0;                                       ///< The least room before it in the track,
    int tail = 0;                                       ///< and from its low side to the end.
    int lanes_before = 0;
    int lanes_after = 0;
    int floor = 0; ///< The least position, which a tab may raise.

    /// The greatest position, from the middle of the track, if it or a later slot is a central
    /// lane.
    std::optional<int> central_limit;

    bool is_lane() const { return reservation < 0; }
};

// Between two ranks there is room for reservations: those beside the lane, then those that only end
// at it.
constexpr int order_per_rank = 5;

/// What a lane leaves free at each side of its track.
int lane_inset(Track track) {
    // In a cell, clear of a box's round corner; elsewhere, room for an arrowhead and a bend.
    return track == Track::cell ? 10 : 18;
}

/// Whether two lanes of one track would run into each other if they were given one position.
bool would_collide(const Grid& grid, const Lanes& lanes, const Lane& a, const Lane& b) {
    const Lane& first = a.low.track <= b.low.track ? a : b;
    const Lane& second = &first == &a ? b : a;
    if (first.high.track != second.low.track)
        return first.high.track > second.low.track;

    // One ends in the track that the other starts in.
    const Track meeting = grid.tracks[a.along][first.high.track];
    if (first.high.next < 0 || second.low.next < 0)
        return meeting == Track::border;
    const Lane& first_turn = lanes.all[first.high.next];
    const Lane& second_turn = lanes.all[second.low.next];
    if (a.in_hairpin || b.in_hairpin || first_turn.rank > second_turn.rank)
        return true;
    if (first.high.turn == second.low.turn || (first.rank < second.rank) != (first.high.turn < 0))
        return false; // The lanes that they turn into are kept apart, and that parts them.

    // Two corners back to back: parting either pair will do. Ports are best left in line.
    const bool in_cell = grid.tracks[other(a.along)][a.track] == Track::cell;
    return in_cell == (meeting == Track::cell) ? a.along == x_axis : !in_cell;
}

class AxisSpacer {
public:
    AxisSpacer(const Plan& plan, Axis axis, const AxisWishes& wishes,
               const std::vector<Reservation>& reservations)
        : plan_(plan), lanes_(plan.lanes.all), tracks_(plan.grid.tracks[axis]), axis_(axis),
          wishes_(wishes), reservations_(reservations), slots_(tracks_.size()),
          sizes_(wishes.least_sizes) {}

    Spacing run() {
        fill_slots();
        for (std::size_t track = 0; track < tracks_.size(); ++track)
            pack(track);
        for (std::size_t track = 0; track < tracks_.size(); ++track)
            centre_lanes(track);
        meet_demands();
        even_out();

        Spacing spacing{
            {0}, std::vector<int>(lanes_.size()), std::vector<int>(reservations_.size())};
        std::partial_sum(sizes_.begin(), sizes_.end(), std::back_inserter(spacing.starts));
        for_each_tab_crossing([&](const TabClearance& tab, int, Slot& slot) {
            slot.floor = std::max(slot.floor, spacing.starts[tab.tracks.first] + tab.size);
        });
        for (std::size_t track = 0; track < tracks_.size(); ++track)
            spread(track, spacing);
        for (std::size_t i = 0; i < lanes_.size(); ++i)
            if (lanes_[i].merged_into >= 0)
                spacing.lanes[i] = spacing.lanes[lanes_[i].merged_into];
        for (std::size_t i = 0; i < reservations_.size(); ++i)
            if (const Reservation& reservation = reservations_[i]; is_beside(reservation))
                spacing.reservations[i] =
                    spacing.lanes[reservation.lane] +
                    (reservation.side > 0 ? label_gap : -label_gap - reservation.size[axis_]);
        return spacing;
    }

private:
    /// Whether this axis sees the reservation next to its lane, rather than along it.
    bool is_beside(const Reservation& reservation) const {
        return lanes_[reservation.lane].along != axis_;
    }

    int order_of(const Reservation& reservation) const {
        const Lane& lane = lanes_[reservation.lane];
        if (is_beside(reservation))
            return lane.rank * order_per_rank + reservation.side;
        for (const int toward : {-1, 1})
            if (const Lane::End& end = lane.end(toward); end.track == reservation.across)
                return lanes_[end.next].rank * order_per_rank - 2 * toward;
        return -order_per_rank;
    }

    void fill_slots() {
        for (std::size_t track = 0; track < tracks_.size(); ++track)
            for (const int lane : plan_.lanes.in_track[axis_][track])
                slots_[track].push_back({lanes_[lane].rank * order_per_rank, lane});
        for (int i = 0; i < std::ssize(reservations_); ++i)
            slots_[spot_of(plan_.lanes, reservations_[i])[axis_]].push_back(
                {order_of(reservations_[i]), reservations_[i].lane, i,
                 reservations_[i].size[axis_]});
        for (std::vector<Slot>& slots : slots_)
            std::ranges::stable_sort(slots, {}, &Slot::order);
    }

    int gap_to_lane(const Reservation& reservation, const Lane& lane) const {
        const Lane& own = lanes_[reservation.lane];
        if (lane.edge != own.edge)
            return label_clearance;
        // Beyond a hairpin's tip, a label may overhang both legs.
        if (own.is_hairpin_tip() && !is_beside(reservation) && reservation.side != own.low.turn)
            return (hairpin_width - reservation.size[axis_]) / 2;
        return label_gap;
    }

    /// The room that must be between two slots of one track, if they can meet at all.
    std::optional<int> gap_between(const Slot& a, const Slot& b) const {
        if (a.is_lane() && b.is_lane()) {
            if (!would_collide(plan_.grid, plan_.lanes, lanes_[a.lane], lanes_[b.lane]))
                return std::nullopt;
            return lanes_[a.lane].edge == lanes_[b.lane].edge ? hairpin_width : lane_pitch;
        }
        if (a.is_lane())
            return gap_between(b, a);
        const Reservation& reservation = reservations_[a.reservation];
        const Spot spot = spot_of(plan_.lanes, reservation);
        if (b.is_lane()) {
            if (!lanes_[b.lane].reaches(spot[other(axis_)]))
                return std::nullopt;
            return gap_to_lane(reservation, lanes_[b.lane]);
        }
        // Two reservations in one spot need parting on only one axis, and height is the cheaper.
        const Reservation& neighbour = reservations_[b.reservation];
        // Those on one side of merged lanes can only stand one after the other.
        const auto place = [&](const Reservation& each) {
            const int first = lanes_[each.lane].merged_into;
            return std::pair(first >= 0 ? first : each.lane, each.side);
        };
        const bool parted_here =
            is_beside(reservation) != is_beside(neighbour)
                ? axis_ == y_axis
                : is_beside(reservation) != (place(reservation) == place(neighbour));
        if (!parted_here || spot != spot_of(plan_.lanes, neighbour))
            return std::nullopt;
        return label_clearance;
    }

    /// Finds the least size of a track: the longest chain of slots that must not meet.
    void pack(std::size_t track) {
        std::vector<Slot>& slots = slots_[track];
        const auto inset = [&](const Slot& slot, bool faces_outward) {
            if (faces_outward)
                return 0;
            return slot.is_lane() ? lane_inset(tracks_[track]) : label_inset(tracks_[track]);
        };
        for (std::size_t a = 0; a < slots.size(); ++a) {
            Slot& slot = slots[a];
            slot.head = std::max(slot.head, inset(slot, track == 0));
            for (std::size_t b = a + 1; b < slots.size(); ++b) {
                if (const auto gap = gap_between(slot, slots[b])) {
                    slot.followers.emplace_back(b, slot.size + *gap);
                    slots[b].head = std::max(slots[b].head, slot.head + slot.size + *gap);
                    slots[b].lanes_before =
                        std::max(slots[b].lanes_before, slot.lanes_before + slot.is_lane());
                }
            }
        }
        for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
            slot->tail = slot->size + inset(*slot, track + 1 == tracks_.size());
            for (const auto& [index, distance] : slot->followers) {
                const Slot& follower = slots[index];
                slot->tail = std::max(slot->tail, distance + follower.tail);
                slot->lanes_after =
                    std::max(slot->lanes_after, follower.lanes_after + follower.is_lane());
            }
            sizes_[track] = std::max(sizes_[track], slot->head + slot->tail);
        }
    }

    /// Keeps the middle of a track for its central lanes. Those that would collide there stand as
    /// close to it as they can.
    void centre_lanes(std::size_t track) {
        std::vector<Slot>& slots = slots_[track];
        const auto is_central = [&](const Slot& slot) {
            return slot.is_lane() && lanes_[slot.lane].is_central;
        };
        // The least distances from the first central lane before each slot, and to the last after.
        std::vector<int> before(slots.size(), -unlimited);
        std::vector<int> after(slots.size(), -unlimited);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (is_central(slots[i])) {
                before[i] = std::max(before[i], 0);
                after[i] = 0;
            }
            for (const auto& [follower, distance] : slots[i].followers)
                before[follower] = std::max(before[follower], before[i] + distance);
        }
        for (std::size_t i = slots.size(); i-- > 0;) {
            Slot& slot = slots[i];
            for (const auto& [follower, distance] : slot.followers) {
                after[i] = std::max(after[i], after[follower] + distance);
                if (const auto limit = slots[follower].central_limit)
                    slot.central_limit =
                        std::min(slot.central_limit.value_or(unlimited), *limit - distance);
            }
            if (!is_central(slot))
                continue;
            const int offset =
                std::min(slot.central_limit.value_or(unlimited), (before[i] - after[i]) / 2);
            slot.central_limit = offset;
            sizes_[track] =
                std::max({sizes_[track], 2 * (slot.head - offset), 2 * (slot.tail + offset)});
        }
    }

    template <typename Action>
    void for_each_tab_crossing(Action action) {
        for (const TabClearance& tab : wishes_.tabs)
            for (int track = tab.tracks.first; track <= tab.tracks.last; ++track)
                for (Slot& slot : slots_[track])
                    if (slot.is_lane() && lanes_[slot.lane].reaches(tab.strip))
                        action(tab, track, slot);
    }

    /// What it would add to the total, to raise the smaller cells among `tracks` to `level`.
    long growth(Range tracks, int level) const {
        long total = 0;
        for (int track = tracks.first; track <= tracks.last; ++track)
            if (tracks_[track] == Track::cell)
                total += std::max(0, level - sizes_[track]);
        return total;
    }

    /// The lowest level that adds at least `amount`, or else `highest`.
    int level_adding(Range tracks, int amount, int highest) const {
        return least_enough(0, highest, [&](int level) { return growth(tracks, level) >= amount; });
    }

    void raise_cells(Range tracks, int level) {
        for (int track = tracks.first; track <= tracks.last; ++track)
            if (tracks_[track] == Track::cell)
                sizes_[track] = std::max(sizes_[track], level);
    }

    int total(Range tracks) const {
        return std::accumulate(sizes_.begin() + tracks.first, sizes_.begin() + tracks.last + 1, 0);
    }

    /// Narrow demands go first, since meeting them may meet the wider ones too.
    void meet_demands() {
        std::vector<Demand> demands = wishes_.demands;
        for_each_tab_crossing([&](const TabClearance& tab, int track, const Slot& slot) {
            demands.push_back({{tab.tracks.first, track}, tab.size + slot.tail});
        });
        std::ranges::stable_sort(demands, {},
                                 [](const Demand& each) { return each.tracks.count(); });
        for (const auto& [tracks, size] : demands)
            if (const int lacking = size - total(tracks); lacking > 0)
                raise_cells(tracks, level_adding(tracks, lacking, size));
        for_each_tab_crossing([&](const TabClearance& tab, int track, const Slot& slot) {
            const int middle = total({tab.tracks.first, track - 1}) + sizes_[track] / 2;
            if (slot.central_limit)
                sizes_[track] += 2 * std::max(0, tab.size - middle - *slot.central_limit);
        });
    }

    void even_out() {
        const Range all{0, static_cast<int>(tracks_.size()) - 1};
        const int spare = wishes_.limit - total(all);
        raise_cells(all, level_adding(all, spare + 1, wishes_.even_size + 1) - 1);
    }

    /// Lanes divide their track evenly where they are free to, so a lone port is in the middle.
    void spread(std::size_t track, Spacing& spacing) {
        const int start = spacing.starts[track];
        const long size = sizes_[track];
        std::vector<Slot>& slots = slots_[track];
        for (const Slot& slot : slots) {
            int position = std::max(slot.floor, start + slot.head);
            if (slot.is_lane()) {
                long share =
                    size * (slot.lanes_before + 1) / (slot.lanes_before + slot.lanes_after + 2);
                if (slot.central_limit &&
                    (lanes_[slot.lane].is_central || share > size / 2 + *slot.central_limit))
                    share = size / 2 + *slot.central_limit;
                position =
                    std::max(position, start + static_cast<int>(std::min(share, size - slot.tail)));
            }
            (slot.is_lane() ? spacing.lanes[slot.lane] : spacing.reservations[slot.reservation]) =
                position;
            for (const auto& [follower, distance] : slot.followers)
                slots[follower].floor = std::max(slots[follower].floor, position + distance);
        }
    }

    const Plan& plan_;
    const std::vector<Lane>& lanes_;
    const std::vector<Track>& tracks_;
    Axis axis_;
    const AxisWishes& wishes_;
    const std::vector<Reservation>& reservations_;
    std::vector<std::vector<Slot>> slots_; ///< By track, in order.
    std::vector<int> sizes_;
};

} // namespace

void Spacing::shift(int by) {
    for (std::vector<int>* positions : {&starts, &lanes, &reservations})
        for (int& position : *positions)
            position += by;
}

Spacing space_axis(const Plan& plan, Axis axis, const AxisWishes& wishes,
                   const std::vector<Reservation>& reservations) {
    return AxisSpacer(plan, axis, wishes, reservations).run();
}

Spot spot_of(const Lanes& lanes, const Reservation& reservation) {
    const Lane& lane = lanes.all[reservation.lane];
    return oriented(lane.along, reservation.across, lane.track);
}

int label_inset(Track track) {
    return track == Track::cell ? 0 : 10;
}

} // namespace figrender::spec
