#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

#include <fmt/format.h>

#include <utility>

namespace figrender::spec {
namespace {

constexpr int bar_radius = 3;

Rect rect_between(const Area& area, const Borders& borders) {
    return {{borders[x_axis][area.columns.first], borders[y_axis][area.rows.first]},
            {borders[x_axis][area.columns.last + 1], borders[y_axis][area.rows.last + 1]}};
}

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

class CellSetter {
public:
    CellSetter(const Spec& spec, const Box& box, const Borders& borders, Ruler& ruler)
        : spec_(spec), matrix_(box.matrix), ruler_(ruler),
          patches_(patches_of(matrix_, ruler.language())), panel_{.borders = borders} {
        const Look look = box_look(spec, box.style);
        panel_.look = box.has_frame ? look : unframed(look);
        panel_.has_frame = box.has_frame;
        panel_.rect = panel_.body();
    }

    Panel draw(Diagnostics& warnings) {
        if (matrix_.is_grid)
            draw_rules();
        draw_tiles();
        draw_texts(warnings);
        return std::move(panel_);
    }

private:
    Rect rect_of(const Patch& patch) const {
        return patch.is_bar ? bar_rect(patch.area, matrix_, panel_.borders)
                            : rect_between(patch.area, panel_.borders);
    }

    Look look_of(const Patch& patch) const {
        if (patch.is_bar && !patch.style)
            return box_look(spec_, {});
        return cell_look(spec_, {.style = patch.style, .is_empty = patch.is_empty}, panel_.look);
    }

    void draw_rules() {
        const bool is_ruled = matrix_.has_rules[x_axis] && matrix_.has_rules[y_axis];
        panel_.ruling = ruling_look(cell_look(spec_, {}, panel_.look), is_ruled);
        for (const Axis axis : both_axes) {
            if (!matrix_.has_rules[axis])
                continue;
            for (const int border : panel_.borders[axis]) {
                Rect& rule = panel_.rules.emplace_back(panel_.rect);
                rule.low[axis] = rule.high[axis] = border;
            }
        }
    }

    void draw_tiles() {
        // Neighbours share a line, which goes to the one drawn last.
        enum Pass { empty, plain, styled, bar, count };
        std::array<std::vector<Tile>, count> passes;
        for (const Patch& patch : patches_) {
            const Rect rect = rect_of(patch);
            const bool is_inset = rect != rect_between(patch.area, panel_.borders);
            const Pass pass = patch.is_bar     ? bar
                              : patch.is_empty ? empty
                              : patch.style    ? styled
                                               : plain;
            if (pass != plain || !matrix_.is_grid)
                passes[pass].push_back({rect, look_of(patch), is_inset ? bar_radius : 0});
            const bool has_text = !patch.phrase.text.empty();
            const Rect mark =
                patch.mark && !patch.is_bar ? rect_between(*patch.mark, panel_.borders) : rect;
            if (patch.mark || has_text)
                panel_.occupied.push_back({rect, mark, has_text});
        }
        for (const std::vector<Tile>& tiles : passes)
            panel_.tiles.insert(panel_.tiles.end(), tiles.begin(), tiles.end());
    }

    Size room_in(const Patch& patch) const {
        const Rect rect = rect_of(patch);
        return {rect.size(x_axis) - 2 * least_text_margin, rect.size(y_axis)};
    }

    /// Single cells share one size of type, since mixed sizes would seem to mean something.
    void draw_texts(Diagnostics& warnings) {
        Font shared = label_font;
        for (const Patch& patch : patches_)
            if (!patch.is_bar)
                shared = ruler_.shrunk(patch.phrase, shared, room_in(patch)).font;
        bool has_warned = false;
        for (const Patch& patch : patches_) {
            const Paragraph& text =
                ruler_.shrunk(patch.phrase, patch.is_bar ? label_font : shared, room_in(patch));
            Rect room = rect_of(patch);
            room.low[y_axis] += (room.size(y_axis) - text.size[y_axis]) / 2;
            text.place(room, Align::centre, look_of(patch).ink, panel_.text);
            if (!text.fits(room_in(patch)) && !std::exchange(has_warned, true))
                warnings.push_back(overflow_of(patch));
        }
    }

    Diagnostic overflow_of(const Patch& patch) const {
        const Size text = ruler_.unwrapped(patch.phrase, label_font).size;
        const Rect rect = rect_between(patch.area, panel_.borders);
        const auto needed = [&](Axis axis) {
            const int count = patch.area[axis].count();
            return (std::max(rect.size(axis), text[axis] + 2 * least_text_margin) + count - 1) /
                   count;
        };
        return diagnose(
            Severity::warning, patch.phrase.position,
            fmt::format("'{}' does not fit its cell, even in smaller type", patch.phrase.text),
            fmt::format("shorten it, write cell: [{}, {}], or leave `cell` out", needed(x_axis),
                        needed(y_axis)));
    }

    const Spec& spec_;
    const Matrix& matrix_;
    Ruler& ruler_;
    std::vector<Patch> patches_;
    Panel panel_;
};

} // namespace

Panel draw_cells(const Spec& spec, const Box& box, const Borders& borders, Ruler& ruler,
                 Diagnostics& warnings) {
    return CellSetter(spec, box, borders, ruler).draw(warnings);
}

Rect rect_of_cells(const Area& cells, const Matrix& matrix, const Borders& borders) {
    const bool is_bar = std::ranges::any_of(matrix.marks, [&](const Mark& mark) {
        return mark.merges && std::ranges::count(mark.areas, cells) > 0;
    });
    return is_bar ? bar_rect(cells, matrix, borders) : rect_between(cells, borders);
}

} // namespace figrender::spec
