#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

constexpr int bar_radius = 3;

/// A bar is as long as its cells. Where no rules part the rows, white space does.
Rect bar_rect(const Area& area, const Matrix& matrix, const Borders& borders) {
    constexpr int least_bar = 20;
    Rect rect = rect_between(area, borders);
    if (!matrix.has_rules[y_axis]) {
        const int row = rect.size(y_axis) / area.rows.count();
        const int inset = std::clamp((row - least_bar) / 2, 0, row / 5);
        rect.low[y_axis] += inset;
        rect.high[y_axis] -= inset;
    }
    return rect;
}

void draw_tiles(const std::vector<Patch>& patches, bool is_grid, Panel& panel) {
    // Neighbours share a line, which goes to the one drawn last.
    std::vector<Tile> empty, plain, styled, bars;
    for (const Patch& patch : patches) {
        const Rect& rect = patch.rect;
        if (patch.is_bar)
            bars.push_back({rect, patch.look,
                            rect == rect_between(patch.area, panel.borders) ? 0 : bar_radius});
        else if (patch.is_empty)
            empty.push_back({rect, patch.look});
        else if (patch.style)
            styled.push_back({rect, patch.look});
        else if (!is_grid)
            plain.push_back({rect, patch.look});
        if (patch.is_bar)
            panel.occupied.push_back({rect, Occupied::Kind::bar});
        else if (!patch.phrase.text.empty())
            panel.occupied.push_back({rect, Occupied::Kind::text});
        if (!patch.is_bar && patch.mark && patch.mark->first() == patch.area.first())
            panel.occupied.push_back({rect_between(*patch.mark, panel.borders)});
    }
    for (const std::vector<Tile>* tiles : {&empty, &plain, &styled, &bars})
        panel.tiles.insert(panel.tiles.end(), tiles->begin(), tiles->end());
}

Diagnostic overflow_of(const Patch& patch, const Borders& borders, Ruler& ruler) {
    const Size text = ruler.unwrapped(patch.phrase, label_font).size;
    const Rect rect = rect_between(patch.area, borders);
    const auto needed = [&](Axis axis) {
        const int count = patch.area[axis].count();
        return (std::max(rect.size(axis), text[axis] + 2 * least_text_margin) + count - 1) / count;
    };
    return diagnose(
        Severity::warning, patch.phrase.position,
        fmt::format("'{}' does not fit its cell, even in smaller type", patch.phrase.text),
        fmt::format("shorten it, write cell: [{}, {}], or leave `cell` out", needed(x_axis),
                    needed(y_axis)));
}

/// Single cells share one size of type, since mixed sizes would seem to mean something.
void draw_texts(const std::vector<Patch>& patches, Ruler& ruler, Panel& panel) {
    const auto room_in = [](const Patch& patch) {
        return Size{patch.rect.size(x_axis) - 2 * least_text_margin, patch.rect.size(y_axis)};
    };
    Font shared = label_font;
    for (const Patch& patch : patches)
        if (!patch.is_bar)
            shared = ruler.shrunk(patch.phrase, shared, room_in(patch)).font;
    for (const Patch& patch : patches) {
        const Paragraph& text =
            ruler.shrunk(patch.phrase, patch.is_bar ? label_font : shared, room_in(patch));
        const int spare = patch.rect.size(y_axis) - text.size[y_axis];
        text.place(patch.rect.moved({0, spare / 2}), Align::centre, patch.look.ink, panel.text);
        if (!text.fits(room_in(patch)) && panel.warnings.empty())
            panel.warnings.push_back(overflow_of(patch, panel.borders, ruler));
    }
}

} // namespace

Panel draw_cells(const Spec& spec, const Box& box, const Borders& borders, Ruler& ruler) {
    const Matrix& matrix = box.matrix;
    const Look look = box_look(spec, box.style);
    Panel panel{.look = box.has_frame ? look : unframed(look),
                .has_frame = box.has_frame,
                .borders = borders,
                .has_rules = matrix.has_rules};
    panel.rect = panel.body();
    if (matrix.is_grid)
        panel.ruling = ruling_look(cell_look(spec, {}, panel.look),
                                   matrix.has_rules[x_axis] && matrix.has_rules[y_axis]);
    std::vector<Patch> patches = patches_of(matrix, ruler.language());
    for (Patch& patch : patches) {
        const Cell cell{.style = patch.style, .is_empty = patch.is_empty};
        patch.rect = patch.is_bar ? bar_rect(patch.area, matrix, borders)
                                  : rect_between(patch.area, borders);
        patch.look =
            patch.is_bar && !patch.style ? box_look(spec, {}) : cell_look(spec, cell, panel.look);
    }
    draw_tiles(patches, matrix.is_grid, panel);
    draw_texts(patches, ruler, panel);
    return panel;
}

Rect rect_of_cells(const Area& cells, const Matrix& matrix, const Borders& borders) {
    const bool is_bar = std::ranges::any_of(matrix.marks, [&](const Mark& mark) {
        return mark.merges && std::ranges::count(mark.areas, cells) > 0;
    });
    return is_bar ? bar_rect(cells, matrix, borders) : rect_between(cells, borders);
}

} // namespace figrender::spec
