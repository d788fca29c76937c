#include "producers/spec/layout/panels.hpp"

#include "producers/spec/layout/cell_edges.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

constexpr int gap_above_matrix = 6;
constexpr int gap_below_matrix = 3;
constexpr int gap_between_wrapped_lines = 5;

/// Gives the boxes that line up the largest value that any of them has.
void share_largest(const Spec& spec, Axis axis, std::vector<int>& values) {
    for (const std::vector<std::size_t>& group : lined_up_boxes(spec, axis)) {
        const std::size_t largest =
            std::ranges::max(group, {}, [&](auto box) { return values[box]; });
        for (const std::size_t box : group)
            values[box] = values[largest];
    }
}

} // namespace

BoxContents::BoxContents(const Spec& spec, const Plan& plan, Ruler& ruler)
    : spec_(spec), ruler_(ruler),
      // Any other figure was drawn without the gap, and keeps its picture.
      has_line_gaps_(
          spec.has_markup || !spec.included.empty() ||
          std::ranges::any_of(spec.boxes, [](const Box& box) { return box.matrix.lines_up; })) {
    const std::vector<Borders> borders = size_cells(spec, ruler);
    for (std::size_t box = 0; box < spec.boxes.size(); ++box) {
        Panel& panel =
            matrices_.emplace_back(draw_cells(spec, spec.boxes[box], borders[box], ruler));
        draw_headers(spec.boxes[box].matrix, ruler, panel);
        draw_braces(spec.boxes[box].matrix, ruler, panel);
        panel.matrix_bounds = panel.rect; // The edges go round this, and then belong to it.
        draw_edges_within(spec, plan, box, matrices_, ruler);
        panel.matrix_bounds = panel.rect;
        lefts_.push_back(padding(box)[x_axis] - panel.rect.low[x_axis]);
    }
    share_largest(spec, x_axis, lefts_);
    for (std::size_t box = 0; box < spec.boxes.size(); ++box)
        breadths_.push_back(lefts_[box] + matrices_[box].rect.high[x_axis] + padding(box)[x_axis]);
    share_largest(spec, x_axis, breadths_);
}

Size BoxContents::padding(std::size_t box) const {
    return spec_.boxes[box].has_frame ? Size{12, 9} : Size{4, 4};
}

BoxContents::Heading BoxContents::heading(std::size_t box, int width) const {
    const int measure = width - 2 * padding(box)[x_axis];
    const std::vector<Text>& lines = spec_.boxes[box].lines;
    Heading found{{&ruler_.wrap(spec_.boxes[box].title, heading_font, measure)}};
    for (const Text& line : lines) {
        found.paragraphs.push_back(&ruler_.wrap(line, detail_font, measure));
        if (has_line_gaps_ && found.paragraphs.back()->lines.size() > 1)
            found.line_gap = gap_between_wrapped_lines;
    }
    found.size[y_axis] = found.line_gap * (static_cast<int>(lines.size()) - 1);
    for (const Paragraph* paragraph : found.paragraphs)
        found.size = {std::max(found.size[x_axis], paragraph->size[x_axis]),
                      found.size[y_axis] + paragraph->size[y_axis]};
    return found;
}

int BoxContents::width(std::size_t box, int measure) const {
    const int sides = 2 * padding(box)[x_axis];
    const Size text = heading(box, std::max(measure + sides, breadths_[box])).size;
    return std::max(breadths_[box], text[x_axis] + sides);
}

std::vector<int> BoxContents::headrooms(const std::vector<int>& widths) const {
    std::vector<int> rooms(widths.size());
    for (std::size_t box = 0; box < widths.size(); ++box) {
        const Rect& matrix = matrices_[box].rect;
        const int text = heading(box, widths[box]).size[y_axis];
        rooms[box] = padding(box)[y_axis] + text - matrix.low[y_axis] +
                     (text > 0 && matrix.size(y_axis) > 0 ? gap_above_matrix : 0);
    }
    share_largest(spec_, y_axis, rooms);
    return rooms;
}

std::vector<int> BoxContents::heights(const std::vector<int>& widths) const {
    std::vector<int> found = headrooms(widths);
    for (std::size_t box = 0; box < found.size(); ++box) {
        const Rect& matrix = matrices_[box].rect;
        found[box] += matrix.high[y_axis] + (matrix.size(y_axis) > 0 ? gap_below_matrix : 0) +
                      padding(box)[y_axis];
    }
    return found;
}

/// Bare titles are centred. Once any box has lines, all read from the top left, and the titles of a
/// row are level.
std::vector<Panel> BoxContents::draw(const std::vector<Rect>& rects) const {
    const bool has_lines =
        std::ranges::any_of(spec_.boxes, [](const Box& box) { return !box.lines.empty(); });
    const auto rows_of = [&](std::size_t box) { return spec_.boxes[box].area.rows; };
    std::vector<int> widths(rects.size());
    std::ranges::transform(rects, widths.begin(),
                           [](const Rect& rect) { return rect.size(x_axis); });
    const std::vector<int> needed = heights(widths);
    const std::vector<int> rooms = headrooms(widths);
    std::map<Range, int> tallest;
    for (std::size_t box = 0; box < rects.size(); ++box)
        tallest[rows_of(box)] = std::max(tallest[rows_of(box)], needed[box]);

    std::vector<Panel> panels;
    for (std::size_t box = 0; box < rects.size(); ++box) {
        const bool is_level = has_lines || spec_.boxes[box].matrix.count[y_axis] > 0;
        const int spare =
            rects[box].size(y_axis) - (is_level ? tallest[rows_of(box)] : needed[box]);
        panels.push_back(draw_box(box, rects[box], rects[box].low[y_axis] + spare / 2, rooms[box],
                                  has_lines ? Align::left : Align::centre));
    }
    return panels;
}

Panel BoxContents::draw_box(std::size_t box, const Rect& rect, int top, int headroom,
                            Align align) const {
    const int spare = align == Align::left ? 0 : rect.size(x_axis) - breadths_[box];
    Panel panel = matrices_[box];
    panel.move({rect.low[x_axis] + spare / 2 + lefts_[box], top + headroom});
    panel.rect = rect;

    const Heading words = heading(box, rect.size(x_axis));
    Rect room = rect.grown(-padding(box)[x_axis]);
    room.low[y_axis] = top + padding(box)[y_axis];
    // With no frame to belong to, a title stays by the corner of its cells.
    if (!panel.has_frame && panel.has_cells()) {
        align = Align::left;
        room.low = {std::min(panel.body().low[x_axis], room.high[x_axis] - words.size[x_axis]),
                    panel.matrix_bounds.low[y_axis] - gap_above_matrix / 2 - words.size[y_axis]};
    }
    std::vector<TextLine> lines;
    for (std::size_t i = 0; i < words.paragraphs.size(); ++i) {
        words.paragraphs[i]->place(room, align, i == 0 ? panel.look.ink : detail_ink(panel.look),
                                   lines);
        room.low[y_axis] += words.paragraphs[i]->size[y_axis] + (i == 0 ? 0 : words.line_gap);
    }
    panel.heading_lines = lines.size();
    panel.text.insert(panel.text.begin(), lines.begin(), lines.end());
    return panel;
}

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
