#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

#include <numeric>

namespace figrender::spec {
namespace {

constexpr Size least_cell{28, 26};
constexpr Size cell_padding{6, 4};
constexpr int widest_uniform_cell = 64;

/// The sizes of the columns, or of the rows, of one matrix.
struct Strips {
    std::vector<int> sizes;
    int largest_text = 0;
    bool is_fixed = false;
    bool must_be_equal = false;

    /// Numbers read as a grid only in equal cells; words would waste the room.
    void even_out() {
        const int largest = sizes.empty() ? 0 : std::ranges::max(sizes);
        if (must_be_equal || largest <= widest_uniform_cell)
            std::ranges::fill(sizes, largest);
    }

    void make_room(Range range, int text, int padding) {
        const auto share = [&](int size) { return (size + range.count() - 1) / range.count(); };
        largest_text = std::max(largest_text, share(text));
        for (int i = range.first; i <= range.last; ++i)
            sizes[i] = std::max(sizes[i], share(text + 2 * padding));
    }
};

std::array<Strips, 2> strips_of(const Matrix& matrix, Ruler& ruler) {
    std::array<Strips, 2> strips;
    for (const Axis axis : both_axes)
        strips[axis] = {
            .sizes = std::vector(matrix.count[axis], matrix.cell_size.value_or(least_cell)[axis]),
            .is_fixed = matrix.cell_size.has_value(),
            .must_be_equal = axis == y_axis || matrix.cells.empty()};
    if (matrix.cell_size)
        return strips;
    for (const Patch& patch : patches_of(matrix, ruler.language())) {
        const Size text = ruler.unwrapped(patch.phrase, label_font).size;
        for (const Axis axis : both_axes)
            strips[axis].make_room(patch.area[axis], text[axis],
                                   cell_padding[axis] * (patch.is_bar ? 2 : 1));
    }
    // Room in one row is enough, since rows are then made equal.
    for (const Text& header : matrix.headers[y_axis])
        strips[y_axis].make_room({0, 0}, ruler.unwrapped(header, label_font).size[y_axis],
                                 cell_padding[y_axis]);
    for (Strips& each : strips)
        each.even_out();
    return strips;
}

/// A size that the author fixed is taken by the others whose text it holds. The rest share the
/// largest that any of them needs.
void bring_into_line(std::vector<Strips*> group) {
    const auto fixed = std::ranges::find(group, true, &Strips::is_fixed);
    const int fixed_size = fixed == group.end() ? 0 : (*fixed)->sizes.front();
    for (Strips* strips : group) {
        if (!strips->is_fixed && strips->largest_text + 2 * least_text_margin <= fixed_size) {
            std::ranges::fill(strips->sizes, fixed_size);
            strips->is_fixed = true;
        }
    }
    std::erase_if(group, [](const Strips* strips) { return strips->is_fixed; });

    Strips shared;
    for (const Strips* strips : group) {
        shared.must_be_equal |= strips->must_be_equal;
        shared.sizes.resize(std::max(shared.sizes.size(), strips->sizes.size()));
        for (std::size_t i = 0; i < strips->sizes.size(); ++i)
            shared.sizes[i] = std::max(shared.sizes[i], strips->sizes[i]);
    }
    shared.even_out();
    for (Strips* strips : group)
        std::copy_n(shared.sizes.begin(), strips->sizes.size(), strips->sizes.begin());
}

} // namespace

std::vector<std::vector<std::size_t>> lined_up_boxes(const Spec& spec, Axis axis) {
    std::map<Range, std::vector<std::size_t>> by_place;
    for (std::size_t box = 0; box < spec.boxes.size(); ++box)
        if (spec.boxes[box].matrix.size() > 0)
            by_place[spec.boxes[box].area[axis]].push_back(box);
    std::vector<std::vector<std::size_t>> groups;
    for (const auto& [place, boxes] : by_place)
        if (std::ranges::any_of(boxes, [&](auto box) { return spec.boxes[box].matrix.lines_up; }))
            groups.push_back(boxes);
    return groups;
}

std::vector<Borders> size_cells(const Spec& spec, Ruler& ruler) {
    std::vector<std::array<Strips, 2>> strips;
    strips.reserve(spec.boxes.size());
    for (const Box& box : spec.boxes)
        strips.push_back(strips_of(box.matrix, ruler));

    std::vector<Borders> borders(strips.size(), Panel().borders);
    for (const Axis axis : both_axes) {
        for (const std::vector<std::size_t>& boxes : lined_up_boxes(spec, axis)) {
            std::vector<Strips*> group(boxes.size());
            std::ranges::transform(boxes, group.begin(),
                                   [&](auto box) { return &strips[box][axis]; });
            bring_into_line(std::move(group));
        }
        for (std::size_t box = 0; box < strips.size(); ++box)
            std::partial_sum(strips[box][axis].sizes.begin(), strips[box][axis].sizes.end(),
                             std::back_inserter(borders[box][axis]));
    }
    return borders;
}

} // namespace figrender::spec
