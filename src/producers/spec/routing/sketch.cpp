#include "producers/spec/routing/sketch.hpp"

namespace figrender::spec {
namespace {

std::pair<int, LineCost> size_and_line(Track track, Axis axis) {
    if (track == Track::cell)
        return {axis == x_axis ? 36 : 24, LineCost::middle};
    if (!carries_lanes(track))
        return {2, LineCost::closed};
    return {12, track == Track::padding ? LineCost::rule : LineCost::ordinary};
}

Borders sketch_tracks(const Grid& grid, Obstacles& obstacles) {
    Borders starts{{{0}, {0}}};
    for (const Axis axis : both_axes) {
        for (const Track track : grid.tracks[axis]) {
            const auto [size, line] = size_and_line(track, axis);
            obstacles.add_line(axis, starts[axis].back() + size / 2, line);
            starts[axis].push_back(starts[axis].back() + size);
        }
    }
    return starts;
}

/// However short a label is, it covers the padding. Spacing moves later lanes past it, so those in
/// the first two columns may widen the figure.
void add_tab(int left, Range columns, int strip, const Borders& tracks, Obstacles& obstacles) {
    for (const auto& [last, cost] :
         {std::pair(columns.first - 1, ObstacleCost::wall),
          {columns.first, ObstacleCost::line},
          {std::min(columns.first + 2, columns.last), ObstacleCost::line}})
        obstacles.all.push_back({rect_between({{left, last}, {strip, strip}}, tracks), cost});
}

} // namespace

Sketch sketch_of(const Spec& spec, const Grid& grid) {
    Sketch sketch;
    std::vector<Obstacle>& obstacles = sketch.obstacles.all;
    const Borders tracks = sketch_tracks(grid, sketch.obstacles);
    const auto rect_of = [&](const Area& area) {
        return rect_between(grid.block_of(area), tracks);
    };
    for (const Box& box : spec.boxes)
        obstacles.push_back({rect_of(box.area), ObstacleCost::wall});
    if (spec.legend)
        obstacles.push_back({rect_of(*spec.legend), ObstacleCost::wall});
    std::vector<Rect> outlines;
    for (std::size_t i = 0; i < spec.groups.size(); ++i) {
        const Rect outline = outlines.emplace_back(rect_between(grid.groups[i], tracks).grown(-1));
        for (const Side side : all_sides)
            obstacles.push_back({outline.outline(side).grown(1), ObstacleCost::border});
        if (const auto strip = grid.tabs[i])
            add_tab(grid.groups[i].columns.first, grid.block_of(spec.groups[i].area).columns,
                    *strip, tracks, sketch.obstacles);
    }

    const auto end_of = [&](const EdgeEnd& end, const EdgeEnd& far_end) -> RouteEnd {
        if (end.is_group)
            return {.kind = RouteEnd::Kind::group,
                    .rect = outlines[end.index],
                    .side = end.side,
                    .is_met_from_within = spec.holds(end.index, far_end)};
        const Box& box = spec.boxes[end.index];
        RouteEnd found{.rect = rect_of(box.area), .side = end.side};
        if (is_met_at_points(box.shape))
            found.centre = rect_between(Block::of(grid.middle_of(box.area)), tracks).centre();
        if (box.shape == Shape::diamond) // A corner of its own is worth a long way round.
            found.sharing_cost = 10 * bend_cost;
        return found;
    };
    for (const Edge& edge : spec.edges) {
        RouteRequest request{end_of(edge.from, edge.to), end_of(edge.to, edge.from)};
        if (!edge.to.is_group && spec.boxes[edge.to.index].shape == Shape::diamond) {
            request.to.merges =
                edge.to.has_arrow && !edge.from.has_arrow &&
                !(edge.is_loop() && edge.from.side && edge.from.side == edge.to.side);
            if (edge.is_loop() && !(edge.from.side && edge.to.side))
                part_loop_ends(request.from, request.to);
        }
        sketch.requests.push_back(std::move(request));
    }
    return sketch;
}

} // namespace figrender::spec
