#include "producers/spec/layout/box_edges.hpp"

#include "producers/spec/painting/shapes.hpp"
#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {

void reach_outlines(const Edge& written, std::span<const Panel> boxes, Connector& edge) {
    const auto reach = [&](const EdgeEnd& end, Point& tip, Point before) {
        if (end.is_group || end.cells)
            return;
        const Side side = Segment{tip, before}.heading();
        const Rect visible = boxes[end.index].visible_rect();
        if (visible.overlaps({tip, tip}, other(axis_of(side))))
            tip = point_on_outline(boxes[end.index].shape, visible, side, tip);
    };
    reach(written.from, edge.points.front(), edge.points[1]);
    reach(written.to, edge.points.back(), edge.points[edge.points.size() - 2]);
}

void draw_box_edges(const Spec& spec, const Lanes& lanes, const std::array<Spacing, 2>& spacing,
                    Scene& scene) {
    const auto end_point = [&](int index, int toward) {
        const Lane& lane = lanes.all[index];
        const Lane::End& end = lane.end(toward);
        const Spacing& along = spacing[lane.along];
        // With no lane to turn into, it stops at the near side of the track that it ends in.
        const int position =
            end.next >= 0 ? along.lanes[end.next] : along.starts[end.track + (toward < 0 ? 1 : 0)];
        return oriented(lane.along, position, spacing[other(lane.along)].lanes[index]);
    };
    for (std::size_t i = 0; i < spec.edges.size(); ++i) {
        const Edge& written = spec.edges[i];
        const auto [first, last] = lanes.of_edge[i];
        Connector& edge = scene.edges.emplace_back(connector_for(spec, written));
        edge.points.push_back(end_point(first, -lanes.all[first].direction));
        for (int lane = first; lane <= last; ++lane)
            edge.points.push_back(end_point(lane, lanes.all[lane].direction));
        reach_outlines(written, scene.boxes, edge);
    }
}

} // namespace figrender::spec
