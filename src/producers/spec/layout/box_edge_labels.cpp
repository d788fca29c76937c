#include "producers/spec/layout/box_edge_labels.hpp"

#include "producers/spec/painting/theme.hpp"

#include <climits>

namespace figrender::spec {
namespace {

constexpr int later_lane_cost = 4;
constexpr int hairpin_leg_cost = 30;

LabelSite site_at(const Lanes& lanes, int index, int side, const Rect& line = {}) {
    const Lane& lane = lanes.all[index];
    if (lane.is_hairpin_tip() && side != lane.low.turn) // Too short for a label, but no less clear.
        return {line, lane.along, side, 0, 0.5};
    return {line, lane.along, side,
            lane.in_hairpin ? hairpin_leg_cost
                            : later_lane_cost * (index - lanes.of_edge[lane.edge].first)};
}

LabelPlacer placer_for(const Scene& scene, const Rect& bounds) {
    constexpr int clearance = 5;
    constexpr int comfortable_clearance = 26;
    LabelPlacer placer(bounds, scene.boxes.size() + 4 * scene.edges.size());
    const auto add = [&](const Rect& rect) {
        placer.add(rect.grown(clearance), Overlap::collision);
    };
    for (const Panel& box : scene.boxes)
        add(box.rect);
    if (scene.legend)
        add(scene.legend->rect);
    for (const Enclosure& group : scene.groups) {
        for (const Side side : all_sides)
            add(group.rect.outline(side));
        if (group.tab)
            add(*group.tab);
    }
    for (std::size_t edge = 0; edge < scene.edges.size(); ++edge) {
        for (const Segment& segment : segments_of(scene.edges[edge].points)) {
            add(segment.bounds());
            placer.add(segment.bounds().grown(label_clearance), Overlap::collision, edge);
            placer.add(segment.bounds().grown(comfortable_clearance), Overlap::crowded, edge);
        }
    }
    return placer;
}

/// How much of each track is spoken for in each spot.
class Occupancy {
public:
    Occupancy(const Plan& plan, const std::array<Spacing, 2>& spacing)
        : plan_(plan), spacing_(spacing) {}

    /// Roughly how much the reservation's track on this axis would have to grow.
    int growth(const Reservation& reservation, Axis axis) {
        const Spot spot = spot_of(plan_.lanes, reservation);
        const int needed = taken(spot)[axis] + reservation.size[axis] +
                           2 * label_inset(plan_.grid.tracks[axis][spot[axis]]);
        return std::max(0, needed - spacing_[axis].size(spot[axis]));
    }

    void add(const Reservation& reservation) {
        const Axis axis = other(plan_.lanes.all[reservation.lane].along);
        taken(spot_of(plan_.lanes, reservation))[axis] += reservation.size[axis] + label_clearance;
    }

private:
    Size& taken(Spot spot) {
        const auto [entry, is_new] = taken_.try_emplace(spot);
        if (is_new)
            for (const Axis axis : both_axes)
                for (const int lane : plan_.lanes.in_track[axis][spot[axis]])
                    if (plan_.lanes.all[lane].reaches(spot[other(axis)]))
                        entry->second[axis] += lane_pitch + label_gap;
        return entry->second;
    }

    const Plan& plan_;
    const std::array<Spacing, 2>& spacing_;
    std::map<Spot, Size> taken_;
};

/// Every one that the lanes of an edge offer, still with no size.
std::vector<Reservation> reservations_along(const Plan& plan, std::size_t edge) {
    std::vector<Reservation> reservations;
    for (int index = plan.lanes.of_edge[edge].first; index <= plan.lanes.of_edge[edge].last;
         ++index) {
        const Lane& lane = plan.lanes.all[index];
        // An end that turns into no other lane is inside a box, or on a border.
        const int last = lane.high.track - (lane.high.next < 0 ? 1 : 0);
        for (int across = lane.low.track + (lane.low.next < 0 ? 1 : 0); across <= last; ++across)
            if (carries_lanes(plan.grid.tracks[lane.along][across]))
                reservations.insert(reservations.end(), {{index, across, -1}, {index, across, 1}});
    }
    return reservations;
}

} // namespace

BoxEdgeLabels::BoxEdgeLabels(const Spec& spec, const Plan& plan, Ruler& ruler, Narrowing narrowing)
    : plan_(plan), width_cost_(narrowing.width_cost) {
    for (std::size_t edge = 0; edge < spec.edges.size(); ++edge)
        if (auto wrappings = wrappings_of(spec.edges[edge].label, ruler, narrowing.least_measure);
            !wrappings.empty())
            labels_.push_back({edge, std::move(wrappings)});
    // Those with the least choice choose first.
    std::ranges::stable_sort(
        labels_, {}, [&](const Label& label) { return plan.lanes.of_edge[label.edge].count(); });
}

bool BoxEdgeLabels::place(Scene& scene, const std::array<Spacing, 2>& spacing, const Rect& bounds) {
    LabelPlacer placer = placer_for(scene, bounds);
    const auto take = [&](Label& label, const LabelPlace& place) {
        if (label.place)
            placer.remove(label.thing);
        label.place = place;
        label.thing = placer.add(place.rect.grown(2 * label_gap), Overlap::collision, label.edge);
    };
    for (Label& label : labels_) {
        label.place.reset();
        if (const auto index = label.reservation) {
            const auto& [lane, across, side, size] = reservations_[*index];
            const Point corner{spacing[x_axis].reservations[*index],
                               spacing[y_axis].reservations[*index]};
            take(label, {Rect::at(corner, size), label.reserved_text,
                         align_at(site_at(plan_.lanes, lane, side))});
        }
    }
    // A label with a reservation searches too, since it may find a better place.
    std::vector<Label*> unplaced;
    for (Label& label : labels_) {
        std::vector<LabelSite> sites;
        int lane = plan_.lanes.of_edge[label.edge].first;
        for (const Segment& segment : segments_of(scene.edges[label.edge].points)) {
            for (const int side : {-1, 1})
                sites.push_back(site_at(plan_.lanes, lane, side, segment.bounds()));
            ++lane;
        }
        if (const auto found = placer.find(label.edge, sites, label.wrappings, Overlap::crowded))
            take(label, *found);
        if (!label.place)
            unplaced.push_back(&label);
    }
    if (!unplaced.empty()) {
        // Making room for one label can take it from another. This bounds how often.
        constexpr int most_rounds = 10;
        if (++rounds_ == most_rounds)
            for (Label& label : labels_)
                if (label.place && !label.reservation)
                    unplaced.push_back(&label);
        give_reservations(unplaced, spacing);
        return false;
    }
    for (const Label& label : labels_)
        label.place->write_on(scene.edges[label.edge]);
    return true;
}

void BoxEdgeLabels::give_reservations(const std::vector<Label*>& unplaced,
                                      const std::array<Spacing, 2>& spacing) {
    Occupancy occupancy(plan_, spacing);
    for (const Reservation& reservation : reservations_)
        occupancy.add(reservation);
    for (Label* label : unplaced) {
        label->reservation = reservations_.size();
        Reservation& best = reservations_.emplace_back();
        int least_cost = INT_MAX;
        for (Reservation each : reservations_along(plan_, label->edge)) {
            for (const Paragraph* text : label->wrappings) {
                each.size = text->size;
                const int cost = width_cost_ * occupancy.growth(each, x_axis) +
                                 occupancy.growth(each, y_axis) +
                                 cost_at(site_at(plan_.lanes, each.lane, each.side), *text);
                if (cost < least_cost)
                    std::tie(least_cost, best, label->reserved_text) = std::tie(cost, each, text);
            }
        }
        occupancy.add(best);
    }
}

} // namespace figrender::spec
