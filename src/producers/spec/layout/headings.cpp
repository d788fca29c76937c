#include "producers/spec/layout/headings.hpp"

#include "producers/spec/painting/shapes.hpp"
#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {
namespace {

constexpr int gap_to_edge = 7;
constexpr int gap_to_frame = 4;

/// The strip in which it may move, and stay inside the outline.
Rect strip_of(const Panel& panel) {
    Rect strip = bounds_of(panel.heading());
    const Rect bounds = strip;
    for (const Side side : {Side::left, Side::right}) {
        const auto reach = [&](Point at) {
            return direction_of(side) * point_on_outline(panel.shape, panel.rect, side, at)[x_axis];
        };
        const int furthest =
            std::max(std::min(reach(bounds.low), reach(bounds.high)) - gap_to_frame,
                     direction_of(side) * bounds.edge(side));
        (side == Side::left ? strip.low : strip.high)[x_axis] = direction_of(side) * furthest;
    }
    return strip;
}

std::vector<Segment> segments_through(const Rect& strip, std::span<const Segment> segments) {
    std::vector<Segment> found;
    std::ranges::copy_if(segments, std::back_inserter(found), [&](const Segment& segment) {
        return passes_through(segment, strip.grown(gap_to_edge));
    });
    return found;
}

} // namespace

bool step_aside(Panel& panel, std::span<const Segment> segments) {
    if (panel.heading_lines == 0)
        return true;
    const Rect bounds = bounds_of(panel.heading());
    const Rect strip = strip_of(panel);
    const std::vector<Segment> near = segments_through(strip, segments);
    for (int distance = 0; distance < strip.size(x_axis); ++distance) {
        for (const Point by : {Point{-distance, 0}, Point{distance, 0}}) {
            if (strip.encloses(bounds.moved(by)) &&
                segments_through(bounds.moved(by), near).empty()) {
                for (TextLine& line : std::span(panel.text).first(panel.heading_lines))
                    line.move(by);
                return true;
            }
        }
    }
    return false;
}

std::optional<CrampedHeading> cramped_heading(std::span<const Panel> boxes, std::size_t box,
                                              std::span<const Segment> segments) {
    const Panel& panel = boxes[box];
    const Rect strip = strip_of(panel);
    std::vector<int> stops{strip.low[x_axis] - gap_to_edge, strip.high[x_axis] + gap_to_edge};
    for (const Segment& segment : segments_through(strip, segments)) {
        if (segment.axis() == x_axis)
            return std::nullopt;
        stops.push_back(segment.from[x_axis]);
    }
    std::ranges::sort(stops);
    CrampedHeading cramped{box, bounds_of(panel.heading()).size(x_axis), panel.rect.size(x_axis)};
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const int room = stops[i] - stops[i - 1] - 2 * gap_to_edge;
        cramped.room = std::max(cramped.room, room);
        cramped.lacking = cramped.width - room;
    }
    return cramped;
}

} // namespace figrender::spec
