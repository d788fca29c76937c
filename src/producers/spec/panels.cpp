#include "producers/spec/panels.hpp"

#include "producers/spec/theme.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

constexpr Size box_padding{12, 9};
constexpr Size least_cell{28, 26};
constexpr Size cell_padding{6, 4};
constexpr int widest_uniform_cell = 64;

Size stacked_size(const std::vector<const Paragraph*>& paragraphs) {
    Size size{};
    for (const Paragraph* paragraph : paragraphs)
        size = {std::max(size[x_axis], paragraph->size[x_axis]),
                size[y_axis] + paragraph->size[y_axis]};
    return size;
}

/// `rect` without what a thing of `height` leaves free above it, if centred.
Rect centred_down(Rect rect, int height) {
    rect.low[y_axis] += (rect.size(y_axis) - height) / 2;
    return rect;
}

enum class Wearer { box, cell, band, edge };

/// A legend shows a style as the figure uses it.
Wearer wearer_of(const Spec& spec, std::size_t style) {
    const auto worn_by = [&](const auto& things) {
        return std::any_of(things.begin(), things.end(),
                           [&](const auto& thing) { return thing.style == style; });
    };
    if (worn_by(spec.boxes) || spec.default_style == style)
        return Wearer::box;
    for (const Box& box : spec.boxes)
        if (std::any_of(box.cells.begin(), box.cells.end(), worn_by))
            return Wearer::cell;
    if (worn_by(spec.layers))
        return Wearer::band;
    return worn_by(spec.edges) ? Wearer::edge : Wearer::box;
}

Look swatch_look(const Spec& spec, std::size_t style, Wearer wearer) {
    if (wearer == Wearer::cell)
        return cell_look(spec, {.style = style}, box_look(spec, {}));
    if (wearer == Wearer::edge)
        return edge_look(spec, {.style = style});
    return wearer == Wearer::band ? band_look(spec, style) : box_look(spec, style);
}

} // namespace

BoxContent::BoxContent(const Spec& spec, const Box& box, Ruler& ruler)
    : spec_(spec), box_(box), ruler_(ruler), row_height_(least_cell[y_axis]) {
    for (const auto& row : box.cells) {
        column_widths_.resize(std::max(column_widths_.size(), row.size()), least_cell[x_axis]);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Size text = ruler.unwrapped(row[i].text, label_font).size;
            column_widths_[i] =
                std::max(column_widths_[i], text[x_axis] + 2 * cell_padding[x_axis]);
            row_height_ = std::max(row_height_, text[y_axis] + 2 * cell_padding[y_axis]);
        }
    }
    if (column_widths_.empty())
        return;
    // Numbers read as a grid only in equal cells; words would waste the room.
    const int widest = *std::max_element(column_widths_.begin(), column_widths_.end());
    if (widest <= widest_uniform_cell)
        std::fill(column_widths_.begin(), column_widths_.end(), widest);
    matrix_size_ = {std::accumulate(column_widths_.begin(), column_widths_.end(), 0),
                    row_height_ * static_cast<int>(box.cells.size())};
}

std::vector<const Paragraph*> BoxContent::paragraphs(int measure) const {
    std::vector<const Paragraph*> found{&ruler_.wrap(box_.title, heading_font, measure)};
    for (const Text& line : box_.lines)
        found.push_back(&ruler_.wrap(line, detail_font, measure));
    return found;
}

int BoxContent::gap_above_matrix(int text_height) const {
    return text_height > 0 && matrix_size_[y_axis] > 0 ? 6 : 0;
}

int BoxContent::width(int measure) const {
    const int text = stacked_size(paragraphs(std::max(measure, matrix_size_[x_axis])))[x_axis];
    return std::max(text, matrix_size_[x_axis]) + 2 * box_padding[x_axis];
}

int BoxContent::height(int box_width) const {
    const int text = stacked_size(paragraphs(box_width - 2 * box_padding[x_axis]))[y_axis];
    const int below_matrix = matrix_size_[y_axis] > 0 ? 3 : 0;
    return text + gap_above_matrix(text) + matrix_size_[y_axis] + below_matrix +
           2 * box_padding[y_axis];
}

Panel BoxContent::draw(const Rect& rect, Align align, int indent) const {
    Panel panel{rect, box_look(spec_, box_.style)};
    Rect room = rect.grown(-box_padding[x_axis]);
    room.low[y_axis] = rect.low[y_axis] + box_padding[y_axis] + indent;
    const auto texts = paragraphs(room.size(x_axis));
    for (const Paragraph* text : texts) {
        text->place(room, align, text == texts.front() ? panel.look.ink : detail_ink(panel.look),
                    panel.text);
        room.low[y_axis] += text->size[y_axis];
    }
    const int spare = align == Align::left ? 0 : room.size(x_axis) - matrix_size_[x_axis];
    draw_matrix({room.low[x_axis] + spare / 2,
                 room.low[y_axis] + gap_above_matrix(stacked_size(texts)[y_axis])},
                panel);
    return panel;
}

void BoxContent::draw_matrix(Point corner, Panel& panel) const {
    // Neighbours share a line, which goes to the one drawn last: empty, plain, then styled.
    std::array<std::vector<Tile>, 3> passes;
    for (const auto& row : box_.cells) {
        Point at = corner;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Tile tile{Rect::at(at, {column_widths_[i], row_height_}),
                            cell_look(spec_, row[i], panel.look)};
            passes.at(row[i].is_empty ? 0 : row[i].style ? 2 : 1).push_back(tile);
            const Paragraph& text = ruler_.unwrapped(row[i].text, label_font);
            text.place(centred_down(tile.rect, text.size[y_axis]), Align::centre, tile.look.ink,
                       panel.text);
            at[x_axis] += column_widths_[i];
        }
        corner[y_axis] += row_height_;
    }
    for (const std::vector<Tile>& tiles : passes)
        panel.tiles.insert(panel.tiles.end(), tiles.begin(), tiles.end());
}

LegendContent::LegendContent(const Spec& spec, Ruler& ruler, int measure) {
    for (std::size_t style = 0; style < spec.styles.size(); ++style) {
        const Paragraph& text = ruler.wrap(spec.styles[style].legend, label_font, measure);
        if (text.lines.empty())
            continue;
        const Wearer wearer = wearer_of(spec, style);
        entries_.push_back({&text, swatch_look(spec, style, wearer), wearer == Wearer::edge});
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
