#include "producers/spec/layout/panels.hpp"

#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

constexpr int gap_above_matrix = 6;
constexpr int gap_below_matrix = 3;
constexpr int gap_between_wrapped_lines = 5;

/// Gives each box of a group the largest value that any of them has.
template <typename ValueOf>
void share_largest(const std::vector<std::vector<std::size_t>>& groups, const ValueOf& value_of) {
    for (const std::vector<std::size_t>& group : groups) {
        const int largest = value_of(std::ranges::max(group, {}, value_of));
        for (const std::size_t box : group)
            value_of(box) = largest;
    }
}

} // namespace

BoxContents::BoxContents(const Spec& spec, Ruler& ruler, const CellEdges& cell_edges)
    : spec_(spec), ruler_(ruler), contents_(spec.boxes.size()),
      // Any other figure was drawn without the gap, and keeps its picture.
      parts_wrapped_lines_(
          spec.has_markup || !spec.included.empty() ||
          std::ranges::any_of(spec.boxes, [](const Box& box) { return box.matrix.lines_up; })) {
    const std::vector<Borders> borders = size_cells(spec, ruler);
    for (std::size_t box = 0; box < contents_.size(); ++box) {
        const Matrix& matrix = spec.boxes[box].matrix;
        Panel& panel = contents_[box].matrix;
        panel = draw_cells(spec, spec.boxes[box], borders[box], ruler, warnings_);
        draw_headers(matrix, ruler, panel, warnings_);
        draw_braces(matrix, ruler, panel);
        panel.matrix_bounds = panel.rect; // The edges go round this, and then belong to it.
        cell_edges.draw_within(box, panel, warnings_);
        panel.matrix_bounds = panel.rect;
        contents_[box].left = padding(box)[x_axis] - panel.rect.low[x_axis];
    }
    const auto columns = lined_up_boxes(spec, x_axis);
    share_largest(columns, [&](std::size_t box) -> int& { return contents_[box].left; });
    for (std::size_t box = 0; box < contents_.size(); ++box)
        contents_[box].breadth =
            contents_[box].left + contents_[box].matrix.rect.high[x_axis] + padding(box)[x_axis];
    share_largest(columns, [&](std::size_t box) -> int& { return contents_[box].breadth; });
}

Size BoxContents::padding(std::size_t box) const {
    return spec_.boxes[box].has_frame ? Size{12, 9} : Size{4, 4};
}

BoxContents::Heading BoxContents::heading(std::size_t box, int measure) const {
    const std::vector<Text>& lines = spec_.boxes[box].lines;
    Heading found{{&ruler_.wrap(spec_.boxes[box].title, heading_font, measure)}};
    for (const Text& line : lines) {
        found.paragraphs.push_back(&ruler_.wrap(line, detail_font, measure));
        if (parts_wrapped_lines_ && found.paragraphs.back()->lines.size() > 1)
            found.line_gap = gap_between_wrapped_lines;
    }
    found.size[y_axis] = found.line_gap * (static_cast<int>(lines.size()) - 1);
    for (const Paragraph* paragraph : found.paragraphs)
        found.size = {std::max(found.size[x_axis], paragraph->size[x_axis]),
                      found.size[y_axis] + paragraph->size[y_axis]};
    return found;
}

BoxContents::Heading BoxContents::heading_in(std::size_t box, int width) const {
    return heading(box, width - 2 * padding(box)[x_axis]);
}

int BoxContents::width(std::size_t box, int measure) const {
    const int sides = 2 * padding(box)[x_axis];
    const int breadth = contents_[box].breadth;
    return std::max(breadth, heading(box, std::max(measure, breadth - sides)).size[x_axis] + sides);
}

std::vector<int> BoxContents::headrooms(const std::vector<int>& widths) const {
    std::vector<int> rooms(widths.size());
    for (std::size_t box = 0; box < widths.size(); ++box) {
        const Rect& matrix = contents_[box].matrix.rect;
        const int text = heading_in(box, widths[box]).size[y_axis];
        rooms[box] = padding(box)[y_axis] + text - matrix.low[y_axis] +
                     (text > 0 && matrix.size(y_axis) > 0 ? gap_above_matrix : 0);
    }
    share_largest(lined_up_boxes(spec_, y_axis),
                  [&](std::size_t box) -> int& { return rooms[box]; });
    return rooms;
}

std::vector<int> BoxContents::heights(const std::vector<int>& widths) const {
    std::vector<int> found = headrooms(widths);
    for (std::size_t box = 0; box < found.size(); ++box) {
        const Rect& matrix = contents_[box].matrix.rect;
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
    const Content& content = contents_[box];
    const int spare = align == Align::left ? 0 : rect.size(x_axis) - content.breadth;
    Panel panel = content.matrix;
    panel.move({rect.low[x_axis] + spare / 2 + content.left, top + headroom});
    panel.rect = rect;

    const Heading words = heading_in(box, rect.size(x_axis));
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

} // namespace figrender::spec
