#include "producers/spec/layout/panels.hpp"

#include "base/containers.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/shapes.hpp"
#include "producers/spec/painting/theme.hpp"

#include <cmath>

namespace figrender::spec {
namespace {

constexpr int gap_above_matrix = 6;
constexpr int gap_below_matrix = 3;
constexpr int gap_between_wrapped_lines = 5;

Size padding_of(const Box& box) {
    if (!box.has_frame)
        return {4, 4};
    if (is_met_at_points(box.shape))
        return box.matrix.size() > 0 ? Size{6, 6} : Size{6, 2};
    return {box.shape == Shape::pill ? 18 : 12, 9};
}

/// What a cylinder's lid takes from the top of its room.
int lid_of(const Box& box) {
    return box.shape == Shape::cylinder ? 2 * lid_radius - 2 : 0;
}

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

Matrices draw_matrices(const Spec& spec, const Plan& plan, Ruler& ruler) {
    Matrices found;
    auto& [scene, lefts, breadths] = found;
    std::vector<Panel>& panels = scene.boxes;
    const std::vector<Borders> borders = size_cells(spec, ruler);
    for (std::size_t box = 0; box < spec.boxes.size(); ++box) {
        Panel& panel = panels.emplace_back(draw_cells(spec, spec.boxes[box], borders[box], ruler));
        draw_headers(spec.boxes[box].matrix, ruler, panel);
        draw_braces(spec.boxes[box].matrix, ruler, panel);
        panel.matrix_bounds = panel.rect; // The edges go round this, and then belong to it.
        draw_edges_within(spec, plan, box, scene, ruler);
        panel.matrix_bounds = panel.rect;
        lefts.push_back(padding_of(spec.boxes[box])[x_axis] - panel.rect.low[x_axis]);
    }
    share_largest(spec, x_axis, lefts);
    for (std::size_t box = 0; box < spec.boxes.size(); ++box)
        breadths.push_back(lefts[box] + panels[box].rect.high[x_axis] +
                           padding_of(spec.boxes[box])[x_axis]);
    share_largest(spec, x_axis, breadths);
    return found;
}

BoxContents::BoxContents(const Spec& spec, const Matrices& matrices, Ruler& ruler, int measure)
    : spec_(spec), matrices_(matrices), ruler_(ruler), measure_(measure),
      settings_(spec.boxes.size()),
      // Any other figure was drawn without the gap, and keeps its picture.
      has_line_gaps_(
          spec.has_markup || !spec.included.empty() ||
          std::ranges::any_of(spec.boxes, [](const Box& box) { return box.matrix.lines_up; })) {
    // Lines read from the left. A matrix goes with its text, and takes along those in line with it.
    std::vector<int> is_left = transformed(spec.boxes, [](const Box& box) -> int {
        return box.align ? box.align == Align::left : box.shape == Shape::box && !box.lines.empty();
    });
    share_largest(spec, x_axis, is_left);
    for (std::size_t i = 0; i < spec.boxes.size(); ++i) {
        const Box& box = spec.boxes[i];
        Setting& setting = settings_[i];
        setting.has_matrix_at_left = is_left[i] != 0;
        setting.align = box.align.value_or(is_left[i] ? Align::left : Align::centre);
        if (!is_met_at_points(box.shape))
            continue;
        // Such a shape is smallest round a text of its own form, but a few words stay together.
        double area = 0;
        for (const Paragraph* text : heading(i, unlimited).paragraphs)
            area += 1.0 * text->size[x_axis] * text->size[y_axis];
        const double form =
            std::sqrt(area * (box.shape == Shape::diamond ? 2 * diamond_aspect : 2));
        setting.measure =
            std::clamp(static_cast<int>(form), measure / (box.shape == Shape::diamond ? 2 : 3),
                       measure * box.area.columns.count());
    }
}

BoxContents::Heading BoxContents::heading(std::size_t box, int width) const {
    const int measure =
        settings_[box].measure.value_or(width - 2 * padding_of(spec_.boxes[box])[x_axis]);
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

int BoxContents::contents_width(std::size_t box) const {
    const int sides = 2 * padding_of(spec_.boxes[box])[x_axis];
    const int breadth = matrices_.breadths[box];
    const int measure = measure_ * spec_.boxes[box].area.columns.count();
    return std::max(breadth, heading(box, std::max(measure + sides, breadth)).size[x_axis] + sides);
}

int BoxContents::contents_height(std::size_t box, int headroom) const {
    const Rect& matrix = matrices_.scene.boxes[box].rect;
    return headroom + matrix.high[y_axis] + (matrix.size(y_axis) > 0 ? gap_below_matrix : 0) +
           padding_of(spec_.boxes[box])[y_axis];
}

Size BoxContents::round_size(std::size_t box) const {
    const Size size = size_round(spec_.boxes[box].shape,
                                 {contents_width(box), contents_height(box, headroom(box, 0))});
    const Size least = settings_[box].least_size;
    return {std::max(size[x_axis], least[x_axis]), std::max(size[y_axis], least[y_axis])};
}

int BoxContents::width(std::size_t box) const {
    return is_met_at_points(spec_.boxes[box].shape)
               ? round_size(box)[x_axis]
               : std::max(contents_width(box), settings_[box].least_size[x_axis]);
}

int BoxContents::headroom(std::size_t box, int width) const {
    const Rect& matrix = matrices_.scene.boxes[box].rect;
    const int text = heading(box, width).size[y_axis];
    return lid_of(spec_.boxes[box]) + padding_of(spec_.boxes[box])[y_axis] + text -
           matrix.low[y_axis] + (text > 0 && matrix.size(y_axis) > 0 ? gap_above_matrix : 0);
}

std::vector<int> BoxContents::headrooms(const std::vector<int>& widths) const {
    std::vector<int> rooms(widths.size());
    for (std::size_t box = 0; box < widths.size(); ++box)
        rooms[box] = headroom(box, widths[box]);
    share_largest(spec_, y_axis, rooms);
    return rooms;
}

std::vector<int> BoxContents::heights(const std::vector<int>& widths) const {
    std::vector<int> found = headrooms(widths);
    for (std::size_t box = 0; box < found.size(); ++box)
        found[box] = is_met_at_points(spec_.boxes[box].shape) ? round_size(box)[y_axis]
                                                              : contents_height(box, found[box]);
    return found;
}

bool BoxContents::enlarge(std::size_t box, int size) {
    if (size <= std::ranges::min(round_size(box)))
        return false;
    settings_[box].least_size.fill(size + size % 2);
    return true;
}

bool BoxContents::make_room(const CrampedHeading& cramped, int spare) {
    constexpr int most_lines = 3; // For each one that it has.
    constexpr int most_widenings = 2;
    Setting& setting = settings_[cramped.box];
    if (!setting.measure) {
        setting.measure = std::max(cramped.room, cramped.width / most_lines);
        return true;
    }
    const int growth = cramped.lacking * (setting.has_matrix_at_left ? 1 : 2);
    if (growth <= 0 || growth > spare || ++setting.widenings > most_widenings ||
        is_met_at_points(spec_.boxes[cramped.box].shape))
        return false;
    setting.least_size[x_axis] = cramped.box_width + growth;
    return true;
}

void BoxContents::keep_low(std::vector<Rect>& rooms,
                           const std::function<int(int row)>& height_of_ports) const {
    if (std::ranges::none_of(spec_.boxes, is_met_at_points, &Box::shape))
        return;
    const std::vector<int> needed =
        heights(transformed(rooms, [](const Rect& room) { return room.size(x_axis); }));
    std::map<Range, int> of_shapes;
    std::map<Range, int> of_boxes;
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        int& height = (is_met_at_points(spec_.boxes[i].shape) ? of_shapes
                                                              : of_boxes)[spec_.boxes[i].area.rows];
        height = std::max(height, needed[i]);
    }
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        const Range rows = spec_.boxes[i].area.rows;
        if (rows.count() > 1 || !of_shapes.contains(rows) || is_met_at_points(spec_.boxes[i].shape))
            continue;
        const int height = std::max(of_boxes[rows], height_of_ports(rows.first));
        // A row whose heights nearly agree looks better if they do.
        if (Rect& room = rooms[i]; 4 * height < 3 * room.size(y_axis))
            room = Rect::at({room.low[x_axis], room.middle(y_axis) - height / 2},
                            {room.size(x_axis), height});
    }
}

std::vector<Panel> BoxContents::draw(const std::vector<Rect>& rooms) const {
    const std::vector<int> tops =
        headrooms(transformed(rooms, [](const Rect& room) { return room.size(x_axis); }));
    // A bare title is centred. What is read from the top left is level with the rest of its row.
    const auto is_level = [&](std::size_t box) {
        const Box& written = spec_.boxes[box];
        return !is_met_at_points(written.shape) &&
               (settings_[box].align == Align::left || !written.lines.empty() ||
                written.matrix.size() > 0);
    };
    std::map<Range, int> tallest;
    for (std::size_t box = 0; box < rooms.size(); ++box)
        if (int& height = tallest[spec_.boxes[box].area.rows]; is_level(box))
            height = std::max(height, contents_height(box, tops[box]));

    std::vector<Panel> panels;
    for (std::size_t box = 0; box < rooms.size(); ++box) {
        const Box& written = spec_.boxes[box];
        Rect outline = rooms[box];
        if (is_met_at_points(written.shape)) {
            const int top = headroom(box, 0);
            const Size contents{contents_width(box), contents_height(box, top)};
            panels.push_back(draw_box(box, Rect::around(outline.centre(), contents), top));
            outline = Rect::around(outline.centre(), round_size(box));
        } else {
            const int height =
                is_level(box) ? tallest[written.area.rows] : contents_height(box, tops[box]);
            panels.push_back(
                draw_box(box, outline.moved({0, (outline.size(y_axis) - height) / 2}), tops[box]));
        }
        panels.back().rect = outline;
        panels.back().shape = written.shape;
        panels.back().link = written.link.in(ruler_.language()).text;
    }
    return panels;
}

/// From the top of `room` down.
Panel BoxContents::draw_box(std::size_t box, const Rect& room, int headroom) const {
    const Box& written = spec_.boxes[box];
    const int spare =
        settings_[box].has_matrix_at_left ? 0 : room.size(x_axis) - matrices_.breadths[box];
    Panel panel = matrices_.scene.boxes[box];
    panel.move(plus(room.low, {spare / 2 + matrices_.lefts[box], headroom}));

    const Heading words = heading(box, room.size(x_axis));
    Align align = settings_[box].align;
    Rect place = room.grown(-padding_of(written)[x_axis]);
    place.low[y_axis] = room.low[y_axis] + lid_of(written) + padding_of(written)[y_axis];
    // With no frame to belong to, a title stays by its cells.
    if (!panel.has_frame && panel.has_cells()) {
        align = written.align.value_or(Align::left);
        const int width = words.size[x_axis];
        const int left = align == Align::left ? panel.body().low[x_axis]
                                              : panel.body().middle(x_axis) - width / 2;
        place =
            Rect::at({std::max(std::min(left, place.high[x_axis] - width), place.low[x_axis]),
                      panel.matrix_bounds.low[y_axis] - gap_above_matrix / 2 - words.size[y_axis]},
                     words.size);
    }
    std::vector<TextLine> lines;
    for (std::size_t i = 0; i < words.paragraphs.size(); ++i) {
        words.paragraphs[i]->place(place, align, i == 0 ? panel.look.ink : detail_ink(panel.look),
                                   lines);
        place.low[y_axis] += words.paragraphs[i]->size[y_axis] + (i == 0 ? 0 : words.line_gap);
    }
    panel.heading_lines = lines.size();
    panel.text.insert(panel.text.begin(), lines.begin(), lines.end());
    return panel;
}

} // namespace figrender::spec
