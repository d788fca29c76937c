#include "producers/spec/layout/legend.hpp"

#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {

Panel draw_legend(const Spec& spec, Ruler& ruler, int measure, int columns) {
    constexpr Size padding{10, 7};
    constexpr Size swatch{18, 12};
    constexpr int text_offset = 26;
    constexpr Size spacing{18, 2};
    std::vector<std::pair<std::size_t, const Paragraph*>> entries;
    std::vector<int> widths(columns);
    for (std::size_t style = 0; style < spec.styles.size(); ++style) {
        const Paragraph& text = ruler.wrap(spec.styles[style].legend, label_font, measure);
        if (text.lines.empty())
            continue;
        int& width = widths[entries.size() % columns];
        width = std::max(width, text_offset + text.size[x_axis]);
        entries.emplace_back(style, &text);
    }

    Panel panel{.look = legend_look()};
    Point at{};
    int next_top = padding[y_axis];
    for (int column = 0; const auto& [style, words] : entries) {
        if (column == 0)
            at = {padding[x_axis], next_top};
        const Rect text = Rect::at(plus(at, {text_offset, 0}), words->size);
        words->place(text, Align::left, panel.look.ink, panel.text);
        const int height = spec.styles[style].use == StyleUse::edge ? 0 : swatch[y_axis];
        panel.tiles.push_back(
            {Rect::at({at[x_axis], text.middle(y_axis) - height / 2}, {swatch[x_axis], height}),
             swatch_look(spec, style)});
        panel.rect = panel.rect.joined(text.moved(padding));
        at[x_axis] += widths[column] + spacing[x_axis];
        next_top = std::max(next_top, text.high[y_axis] + spacing[y_axis]);
        column = (column + 1) % columns;
    }
    return panel;
}

} // namespace figrender::spec
