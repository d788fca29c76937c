#include "producers/spec/layout/headings.hpp"

#include "base/containers.hpp"
#include "producers/spec/painting/shapes.hpp"

namespace figrender::spec {
namespace {

constexpr int gap_to_edge = 7;
constexpr int gap_to_frame = 4;

/// The free stretches across the box at the height of its heading, from the left. Each is from its
/// first pixel to the one after its last.
std::vector<Range> gaps_in(const Panel& box, const Rect& heading, std::span<const Segment> edges) {
    const auto side_at = [&](Side side, Point level) {
        return point_on_outline(box.shape, box.rect, side, level)[x_axis];
    };
    const int left = std::max(side_at(Side::left, heading.low), side_at(Side::left, heading.high));
    const int right =
        std::min(side_at(Side::right, heading.low), side_at(Side::right, heading.high));
    const Rect strip = heading.joined(
        {{left + gap_to_frame, heading.low[y_axis]}, {right - gap_to_frame, heading.high[y_axis]}});
    std::vector<Range> gaps{{strip.low[x_axis], strip.low[x_axis]}};
    std::vector<Segment> near;
    std::ranges::copy_if(edges, std::back_inserter(near), [&](const Segment& edge) {
        return passes_through(edge, strip.grown(gap_to_edge));
    });
    for (int x = strip.low[x_axis]; x < strip.high[x_axis]; ++x) {
        const Rect column =
            Rect::at({x, strip.low[y_axis]}, {1, strip.size(y_axis)}).grown(gap_to_edge);
        if (std::ranges::none_of(near,
                                 [&](const Segment& edge) { return passes_through(edge, column); }))
            gaps.back().last = x + 1;
        else
            gaps.push_back({x + 1, x + 1});
    }
    return gaps;
}

/// By as little as it can. False if no gap holds it.
bool step_aside(Panel& box, const Rect& heading, const std::vector<Range>& gaps) {
    const int left = heading.low[x_axis];
    int best = unlimited;
    for (const auto [first, last] : gaps)
        if (const int latest = last - heading.size(x_axis); first <= latest)
            best = std::ranges::min(best, std::clamp(left, first, latest) - left, {},
                                    [](int by) { return std::abs(by); });
    for (std::size_t i = 0; i < box.heading_lines && best != unlimited; ++i)
        box.text[i].move({best, 0});
    return best != unlimited;
}

} // namespace

bool move_headings_aside(std::span<Panel> boxes, std::span<const Connector> edges,
                         std::vector<CrampedHeading>& cramped) {
    std::vector<Segment> all;
    std::vector<Segment> straight;
    for (const Connector& edge : edges) {
        append(all, segments_of(edge.points));
        if (edge.points.size() == 2 && !edge.turns.is_slanted)
            straight.push_back(all.back());
    }
    bool is_settled = true;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        Panel& box = boxes[i];
        if (!box.has_cells() || box.heading_lines == 0)
            continue;
        const Rect heading = bounds_of(box.heading());
        const Rect visible = box.visible_rect(); // With no frame, this moves with the heading.
        const bool is_clear = step_aside(box, heading, gaps_in(box, heading, all));
        is_settled &= is_clear && box.visible_rect() == visible;
        if (is_clear)
            continue;
        const std::vector<Range> gaps = gaps_in(box, heading, straight);
        const int width = heading.size(x_axis);
        if (!step_aside(box, heading, gaps))
            cramped.push_back({i, width, box.rect.size(x_axis),
                               std::ranges::max(gaps, {}, &Range::count).count() - 1,
                               width - gaps.back().count() + 1});
    }
    return is_settled;
}

} // namespace figrender::spec
