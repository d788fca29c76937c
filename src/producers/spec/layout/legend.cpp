#include "producers/spec/layout/legend.hpp"

#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {

LegendContent::LegendContent(const Spec& spec, Ruler& ruler, int measure) {
    for (std::size_t style = 0; style < spec.styles.size(); ++style) {
        const Paragraph& text = ruler.wrap(spec.styles[style].legend, label_font, measure);
        if (text.lines.empty())
            continue;
        const StyleUse use = first_use_of(spec, style).value_or(StyleUse::box);
        entries_.push_back({&text, swatch_look(spec, style, use), use == StyleUse::edge});
    }
}

Panel LegendContent::draw(Point corner, int columns) const {
    constexpr Size padding{10, 7};
    constexpr Size swatch{18, 12};
    constexpr int text_offset = 26;
    constexpr Size spacing{18, 2};
    columns = std::clamp(columns, 1, std::max(entries(), 1));
    std::vector<int> widths(columns);
    for (int i = 0; i < entries(); ++i)
        widths[i % columns] =
            std::max(widths[i % columns], text_offset + entries_[i].text->size[x_axis]);

    Panel panel{Rect::at(corner, {}), legend_look()};
    Point at{};
    int next_top = corner[y_axis] + padding[y_axis];
    for (int i = 0; i < entries(); ++i) {
        const Entry& entry = entries_[i];
        if (i % columns == 0)
            at = {corner[x_axis] + padding[x_axis], next_top};
        const Rect text = Rect::at({at[x_axis] + text_offset, at[y_axis]}, entry.text->size);
        entry.text->place(text, Align::left, panel.look.ink, panel.text);
        const int height = entry.is_line ? 0 : swatch[y_axis];
        panel.tiles.push_back(
            {Rect::at({at[x_axis], text.middle(y_axis) - height / 2}, {swatch[x_axis], height}),
             entry.look});
        for (const Axis axis : both_axes)
            panel.rect.high[axis] =
                std::max(panel.rect.high[axis], text.high[axis] + padding[axis]);
        at[x_axis] += widths[i % columns] + spacing[x_axis];
        next_top = std::max(next_top, text.high[y_axis] + spacing[y_axis]);
    }
    return panel;
}

} // namespace figrender::spec
