#include "producers/spec/layout/box_edges.hpp"

#include "producers/spec/painting/shapes.hpp"
#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

void reach_outline(const Panel& box, Point& tip, Point before) {
    const Side side = Segment{tip, before}.heading();
    const Rect visible = box.visible_rect();
    if (visible.overlaps({tip, tip}, other(axis_of(side))))
        tip = point_on_outline(box.shape, visible, side, tip);
}

} // namespace

void reach_outlines(const Edge& written, std::span<const Panel> boxes, Connector& edge) {
    std::vector<Point>& points = edge.points;
    if (!written.from.is_group && !written.from.cells)
        reach_outline(boxes[written.from.index], points.front(), points[1]);
    if (!written.to.is_group && !written.to.cells)
        reach_outline(boxes[written.to.index], points.back(), points[points.size() - 2]);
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
        Connector& edge =
            scene.edges.emplace_back(Connector{{end_point(first, -lanes.all[first].direction)},
                                               edge_look(spec, written),
                                               written.from.has_arrow,
                                               written.to.has_arrow});
        for (int lane = first; lane <= last; ++lane)
            edge.points.push_back(end_point(lane, lanes.all[lane].direction));
        reach_outlines(written, scene.boxes, edge);
    }
}

} // namespace figrender::spec
