#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

constexpr int brace_depth = 8;
constexpr int brace_gap = 4; // From the cells, or from the label of the brace within.
constexpr Size brace_label_gap{5, 1};

// The widths at which labels wrap: above or below the cells, and beside them.
constexpr int least_level_label = 72;
constexpr int widest_side_label = 120;

/// `size` on one side of `base`, at `distance` from it, and centred on it.
Rect beyond(const Rect& base, Side side, int distance, Size size) {
    const Axis axis = axis_of(side);
    const Axis across = other(axis);
    const int out = direction_of(side) > 0 ? base.high[axis] + distance
                                           : base.low[axis] - distance - size[axis];
    return Rect::at(oriented(axis, out, base.low[across] + (base.size(across) - size[across]) / 2),
                    size);
}

} // namespace

void draw_braces(const Matrix& matrix, Ruler& ruler, Panel& panel) {
    const Rect with_headers = panel.rect;
    std::vector<Dimension> shortest_first = matrix.dimensions;
    std::ranges::stable_sort(shortest_first, {},
                             [](const Dimension& each) { return each.span.count(); });

    std::vector<Rect> taken;
    for (const auto& [side, span, label] : shortest_first) {
        const Axis outward = axis_of(side);
        const Axis along = other(outward);
        Rect base = with_headers;
        base.low[along] = panel.borders[along][span.first];
        base.high[along] = panel.borders[along][span.last + 1];
        const Paragraph& text = ruler.wrap(
            label, label_font,
            along == x_axis ? std::max(base.size(x_axis) - 2 * brace_gap, least_level_label)
                            : widest_side_label);
        const int length = base.size(along);

        // It moves out until it is clear of all others, and past the shorter ones that it covers.
        Rect brace;
        Rect words;
        for (int distance = brace_gap;; ++distance) {
            brace = beyond(base, side, distance, oriented(along, length, brace_depth));
            words = beyond(brace, side, brace_label_gap[outward], text.size);
            const Rect reach =
                beyond(brace, side, -brace_depth - brace_gap, oriented(along, length, unlimited));
            const Rect wanted = words.grown(brace_gap - 1);
            if (std::ranges::none_of(taken, [&](const Rect& rect) {
                    return rect.overlaps(reach) || rect.overlaps(wanted);
                }))
                break;
        }
        panel.braces.push_back({brace, side});
        text.place(words,
                   along == x_axis      ? Align::centre
                   : side == Side::left ? Align::right
                                        : Align::left,
                   panel.look.ink, panel.text);
        taken.insert(taken.end(), {brace, words});
        panel.rect = panel.rect.joined(brace).joined(words);
    }
}

} // namespace figrender::spec
