#include "producers/spec/layout/box_edge_labels.hpp"

#include "fit/grid.hpp"
#include "producers/spec/painting/theme.hpp"

#include <climits>

namespace figrender::spec {
namespace {

// Costs are comparable with pixels that the figure grows by.
constexpr int extra_line_cost = 30;
constexpr int crowded_cost = 24;
constexpr int upright_lane_cost = 8;
constexpr int unusual_side_cost = 3;
constexpr int later_lane_cost = 4;
constexpr int hairpin_leg_cost = 30;
constexpr int most_off_centre_cost = 20; // 1 for each 8 pixels from the middle of the lane.
constexpr int tight_lane_cost = 16; // 1 less for each pixel that the lane has to spare at each end.

constexpr int comfortable_clearance = 26;

/// What is wrong with a label in such a place, wherever along the lane it is.
int cost_of_side(const Paragraph& text, const Lanes& lanes, int index, int side) {
    const Lane& lane = lanes.all[index];
    const int cost = extra_line_cost * static_cast<int>(text.lines.size());
    if (lane.in_hairpin)
        return cost + (lane.is_hairpin_tip() && side != lane.low.turn ? 0 : hairpin_leg_cost);
    const bool is_usual = side == (lane.along == x_axis ? -1 : 1); // Above, or to the right.
    return cost + (lane.along == y_axis ? upright_lane_cost : 0) +
           (is_usual ? 0 : unusual_side_cost) +
           later_lane_cost * (index - lanes.of_edge[lane.edge].first);
}

Align align_toward_lane(Axis along, int side) {
    if (along == x_axis)
        return Align::centre;
    return side > 0 ? Align::left : Align::right;
}

struct Neighbour {
    Rect rect; ///< With the room that it wants around it, unless it is an edge.
    std::optional<std::size_t> edge;
};

/// What labels keep clear of, by where it is.
class Neighbours {
public:
    explicit Neighbours(const Scene& scene)
        : grid_(as_area({{}, scene.size}), scene.boxes.size() + 4 * scene.edges.size()) {
        constexpr int clearance = 5;
        const auto add_thing = [&](const Rect& rect) { add({rect.grown(clearance)}); };
        for (const Panel& box : scene.boxes)
            add_thing(box.rect);
        if (scene.legend)
            add_thing(scene.legend->rect);
        for (const Enclosure& group : scene.groups) {
            for (const Side side : all_sides)
                add_thing(group.rect.outline(side));
            if (group.tab)
                add_thing(*group.tab);
        }
        for (std::size_t edge = 0; edge < scene.edges.size(); ++edge)
            for (const Segment& segment : segments_of(scene.edges[edge].points))
                add({segment.bounds(), edge});
    }

    /// In the place of the one that the edge's label had.
    void set_label(std::size_t edge, const std::optional<Rect>& rect) {
        if (const auto found = labels_.find(edge); found != labels_.end())
            all_[found->second].rect = {{-unlimited, -unlimited}, {-unlimited, -unlimited}};
        if (rect) {
            labels_[edge] = all_.size();
            add({rect->grown(2 * label_gap)});
        }
    }

    std::vector<Neighbour> in(const Rect& area) const {
        std::vector<Neighbour> found;
        for (const std::size_t index : grid_.near(as_area(area)))
            if (all_[index].rect.overlaps(area))
                found.push_back(all_[index]);
        return found;
    }

private:
    static svg::Rect as_area(const Rect& rect) {
        return {1.0 * rect.low[x_axis], 1.0 * rect.low[y_axis], 1.0 * rect.size(x_axis),
                1.0 * rect.size(y_axis)};
    }

    void add(const Neighbour& neighbour) {
        grid_.add(all_.size(), as_area(neighbour.rect));
        all_.push_back(neighbour);
    }

    fit::Grid grid_;
    std::vector<Neighbour> all_;
    std::map<std::size_t, std::size_t> labels_; ///< By edge, an index into `all_`.
};

/// Where in `strip` a thing of `length` can start, nearest the middle and clear of `blocked`.
std::optional<int> free_start(const Rect& strip, Axis along, int length,
                              std::vector<std::pair<int, int>> blocked) {
    const int ideal = strip.middle(along) - length / 2;
    blocked.emplace_back(strip.high[along], INT_MAX);
    std::ranges::sort(blocked);
    std::optional<int> best;
    int free_from = strip.low[along];
    for (const auto& [from, to] : blocked) {
        if (from - length >= free_from) {
            // A little away from what is in the way, if the gap allows.
            const int slack = std::min(6, (from - length - free_from) / 2);
            const int start = std::clamp(ideal, free_from + slack, from - length - slack);
            if (!best || std::abs(start - ideal) < std::abs(*best - ideal))
                best = start;
        }
        free_from = std::max(free_from, to);
    }
    return best;
}

/// How large each track is, and how much of that is spoken for in each spot.
class Occupancy {
public:
    Occupancy(const Plan& plan, const std::array<Spacing, 2>& spacing) : plan_(plan) {
        for (const Axis axis : both_axes)
            for (int track = 0; track < plan.grid.count(axis); ++track)
                sizes_[axis].push_back(spacing[axis].size(track));
    }

    /// Roughly how much the reservation's track on this axis would have to grow.
    int growth(const Reservation& reservation, Axis axis) {
        const Spot spot = spot_of(plan_.lanes, reservation);
        const int needed = taken(spot)[axis] + reservation.size[axis] +
                           2 * label_inset(plan_.grid.tracks[axis][spot[axis]]);
        return std::max(0, needed - sizes_[axis][spot[axis]]);
    }

    void grow_for(const Reservation& reservation) {
        for (const Axis axis : both_axes)
            sizes_[axis][spot_of(plan_.lanes, reservation)[axis]] += growth(reservation, axis);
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
    std::array<std::vector<int>, 2> sizes_;
    std::map<Spot, Size> taken_;
};

/// Every reservation that a lane offers for a label of this size.
std::vector<Reservation> reservations_beside(const Plan& plan, int index, Size size) {
    const Lane& lane = plan.lanes.all[index];
    std::vector<Reservation> reservations;
    // An end that turns into no other lane is inside a box, or on a border.
    const int first = lane.low.track + (lane.low.next < 0 ? 1 : 0);
    const int last = lane.high.track - (lane.high.next < 0 ? 1 : 0);
    for (int across = first; across <= last; ++across)
        if (carries_lanes(plan.grid.tracks[lane.along][across]))
            for (const int side : {-1, 1})
                reservations.push_back({index, across, side, size});
    return reservations;
}

} // namespace

/// Looks for the best free place for one label.
class BoxEdgeLabels::Search {
public:
    Search(const Lanes& lanes, const Label& label, const Neighbours& neighbours, const Rect& bounds)
        : lanes_(lanes), label_(label), neighbours_(neighbours), bounds_(bounds) {}

    std::optional<Placement> along(const std::vector<Point>& points) {
        int index = lanes_.of_edge[label_.edge].first;
        for (const Segment& segment : segments_of(points)) {
            const Rect lane = segment.bounds();
            for (const Paragraph* text : label_.wrappings)
                for (const int side : {-1, 1})
                    consider(lane, index, *text, side);
            ++index;
        }
        return best_;
    }

private:
    void consider(const Rect& lane, int index, const Paragraph& text, int side) {
        const Axis along = lanes_.all[index].along;
        const Axis across = other(along);
        const int cost = cost_of_side(text, lanes_, index, side);
        Rect strip = lane;
        strip.low[across] += side > 0 ? label_gap : -label_gap - text.size[across];
        strip.high[across] = strip.low[across] + text.size[across];
        if (lanes_.all[index].is_hairpin_tip()) { // Too short to hold a label, but no less clear.
            const int overhang = std::max(0, text.size[along] - lane.size(along) + 1) / 2;
            strip.low[along] -= overhang;
            strip.high[along] += overhang;
        }
        if (cost >= least_cost_ || strip.size(along) < text.size[along] || !bounds_.encloses(strip))
            return;
        near_ = neighbours_.in(strip.grown(comfortable_clearance));
        const Placement anywhere{strip, &text, align_toward_lane(along, side)};
        find_gap(lane, along, anywhere, comfortable_clearance, cost);
        find_gap(lane, along, anywhere, label_clearance, cost + crowded_cost);
    }

    /// Narrows `placement`, which is a whole strip beside the lane, to a free part of that.
    void find_gap(const Rect& lane, Axis along, Placement placement, int clearance, int cost) {
        if (cost >= least_cost_)
            return;
        Rect& strip = placement.rect;
        const Paragraph& text = *placement.text;
        std::vector<std::pair<int, int>> blocked;
        for (const auto& [rect, edge] : near_) {
            const Rect wanted =
                edge ? rect.grown(edge == label_.edge ? label_gap : clearance) : rect;
            if (wanted.overlaps(strip))
                blocked.emplace_back(wanted.low[along], wanted.high[along]);
        }
        const auto start = free_start(strip, along, text.size[along], std::move(blocked));
        if (!start)
            return;
        strip.low[along] = *start;
        strip.high[along] = *start + text.size[along];
        const int off_centre = std::abs(strip.middle(along) - lane.middle(along));
        const int spare = lane.size(along) - text.size[along];
        cost += std::min(most_off_centre_cost, off_centre / 8) +
                std::clamp(tight_lane_cost - spare / 2, 0, tight_lane_cost);
        if (cost < least_cost_) {
            least_cost_ = cost;
            best_ = placement;
        }
    }

    const Lanes& lanes_;
    const Label& label_;
    const Neighbours& neighbours_;
    Rect bounds_;
    std::vector<Neighbour> near_;
    std::optional<Placement> best_;
    int least_cost_ = INT_MAX;
};

BoxEdgeLabels::BoxEdgeLabels(const Spec& spec, const Plan& plan, Ruler& ruler, Narrowing narrowing)
    : plan_(plan), width_cost_(narrowing.width_cost) {
    for (std::size_t edge = 0; edge < spec.edges.size(); ++edge) {
        Label label{edge};
        for (const int measure : {200, 130, 90, 64, 40}) {
            const Paragraph& text = ruler.wrap(spec.edges[edge].label, label_font,
                                               std::max(measure, narrowing.least_measure));
            if (label.wrappings.empty() || text.size[x_axis] < label.wrappings.back()->size[x_axis])
                label.wrappings.push_back(&text);
        }
        if (!label.wrappings.front()->lines.empty())
            labels_.push_back(std::move(label));
    }
    // Those with the least choice choose first.
    std::ranges::stable_sort(
        labels_, {}, [&](const Label& label) { return plan.lanes.of_edge[label.edge].count(); });
}

bool BoxEdgeLabels::place(Scene& scene, const std::array<Spacing, 2>& spacing, const Rect& bounds) {
    Neighbours neighbours(scene);
    for (Label& label : labels_) {
        label.placement.reset();
        if (const auto index = label.reservation) {
            const Reservation& reservation = reservations_[*index];
            const Point corner{spacing[x_axis].reservations[*index],
                               spacing[y_axis].reservations[*index]};
            label.placement = {
                Rect::at(corner, reservation.size), label.reserved_text,
                align_toward_lane(plan_.lanes.all[reservation.lane].along, reservation.side)};
            neighbours.set_label(label.edge, label.placement->rect);
        }
    }
    // A label with a reservation searches too, since it may find a better place.
    std::vector<Label*> unplaced;
    for (Label& label : labels_) {
        const std::vector<Point>& points = scene.edges[label.edge].points;
        neighbours.set_label(label.edge, std::nullopt);
        if (const auto found = Search(plan_.lanes, label, neighbours, bounds).along(points))
            label.placement = found;
        if (label.placement)
            neighbours.set_label(label.edge, label.placement->rect);
        else
            unplaced.push_back(&label);
    }
    if (!unplaced.empty()) {
        // Making room for one label can take it from another. This bounds how often.
        constexpr int most_rounds = 10;
        if (++rounds_ == most_rounds)
            for (Label& label : labels_)
                if (label.placement && !label.reservation)
                    unplaced.push_back(&label);
        give_reservations(unplaced, spacing);
        return false;
    }
    for (const Label& label : labels_) {
        Connector& edge = scene.edges[label.edge];
        const auto& [rect, text, align] = *label.placement;
        text->place(rect, align, edge.look.ink, edge.label);
    }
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
        const Range lanes = plan_.lanes.of_edge[label->edge];
        for (int lane = lanes.first; lane <= lanes.last; ++lane) {
            for (const Paragraph* text : label->wrappings) {
                for (const Reservation& reservation :
                     reservations_beside(plan_, lane, text->size)) {
                    const int cost = width_cost_ * occupancy.growth(reservation, x_axis) +
                                     occupancy.growth(reservation, y_axis) +
                                     cost_of_side(*text, plan_.lanes, lane, reservation.side);
                    if (cost < least_cost) {
                        least_cost = cost;
                        best = reservation;
                        label->reserved_text = text;
                    }
                }
            }
        }
        occupancy.grow_for(best);
        occupancy.add(best);
    }
}

} // namespace figrender::spec
