#include "producers/spec/routing/sketch.hpp"

namespace figrender::spec {
namespace {

constexpr int straying_cost = 8; // For each pixel outside a group that holds both ends.

int sketched_size(Track track, Axis axis) {
    if (track == Track::cell)
        return axis == x_axis ? 36 : 24;
    return carries_lanes(track) ? 12 : 2;
}

LineCost line_cost_of(Track track) {
    if (!carries_lanes(track))
        return LineCost::closed;
    return track == Track::cell      ? LineCost::middle
           : track == Track::padding ? LineCost::rule
                                     : LineCost::ordinary;
}

} // namespace

Sketch::Sketch(const Spec& spec, const Grid& grid) : spec_(spec), grid_(grid), starts_{{{0}, {0}}} {
    for (const Axis axis : both_axes)
        for (const Track track : grid.tracks[axis])
            starts_[axis].push_back(starts_[axis].back() + sketched_size(track, axis));
}

Rect Sketch::rect_of(const Block& block) const {
    return rect_between(block, starts_);
}

Point Sketch::middle_of(Spot spot) const {
    return rect_of(Block::of(spot)).centre();
}

Rect Sketch::outline_of(std::size_t group) const {
    return rect_of(grid_.groups[group]).grown(-1);
}

Obstacles Sketch::obstacles() const {
    Obstacles found;
    for (const Axis axis : both_axes)
        for (int track = 0; track < grid_.count(axis); ++track)
            found.add_line(axis, middle_of(oriented(axis, track, 0))[axis],
                           line_cost_of(grid_.tracks[axis][track]));
    for (const Box& box : spec_.boxes)
        found.all.push_back({rect_of(grid_.block_of(box.area)), ObstacleCost::wall});
    if (spec_.legend)
        found.all.push_back({rect_of(grid_.block_of(*spec_.legend)), ObstacleCost::wall});
    for (std::size_t group = 0; group < spec_.groups.size(); ++group) {
        found.all.push_back({outline_of(group), ObstacleCost::group});
        for (const Side side : all_sides)
            found.all.push_back({outline_of(group).outline(side).grown(1), ObstacleCost::line});
        if (!grid_.tabs[group])
            continue;
        // However short the label, it covers the padding. Spacing moves later lanes past it, so
        // those in the first two columns may widen the figure.
        const Range columns = grid_.block_of(spec_.groups[group].area).columns;
        const auto cover = [&](int last, ObstacleCost cost) {
            found.all.push_back(
                {rect_of({{grid_.groups[group].columns.first, std::min(last, columns.last)},
                          {*grid_.tabs[group], *grid_.tabs[group]}}),
                 cost});
        };
        cover(columns.first - 1, ObstacleCost::wall);
        cover(columns.first, ObstacleCost::line);
        cover(columns.first + 2, ObstacleCost::line);
    }
    return found;
}

RouteEnd Sketch::end_of(const EdgeEnd& end, const EdgeEnd& far_end) const {
    if (end.is_group)
        return {.kind = RouteEnd::Kind::group,
                .rect = outline_of(end.index),
                .side = end.side,
                .is_met_from_within = spec_.holds(end.index, far_end)};
    const Box& box = spec_.boxes[end.index];
    RouteEnd found{.rect = rect_of(grid_.block_of(box.area)), .side = end.side};
    if (is_met_at_points(box.shape))
        found.centre = middle_of(grid_.middle_of(box.area));
    if (box.shape == Shape::diamond) // A corner is worth a long way round.
        found.sharing_cost = 5 * bend_cost;
    return found;
}

RouteRequest Sketch::request_for(const Edge& edge) const {
    RouteRequest request{end_of(edge.from, edge.to), end_of(edge.to, edge.from)};
    // A route never passes through a group that it starts or ends on.
    for (const RouteEnd& end : {request.from, request.to})
        if (end.kind == RouteEnd::Kind::group)
            request.zones.push_back(end.is_met_from_within ? Zone{end.rect, 0, wall_cost}
                                                           : Zone{end.rect, wall_cost, 0});
    for (std::size_t group = 0; group < spec_.groups.size(); ++group) {
        const bool holds_from = spec_.holds(group, edge.from);
        const bool holds_to = spec_.holds(group, edge.to);
        if (holds_from || holds_to)
            request.zones.push_back({outline_of(group), -static_cast<int>(ObstacleCost::group),
                                     holds_from && holds_to ? straying_cost : 0});
    }
    return request;
}

} // namespace figrender::spec
