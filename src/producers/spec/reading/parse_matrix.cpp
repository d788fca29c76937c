#include "base/strings.hpp"
#include "producers/spec/reading/draft.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/selection.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace figrender::spec {
namespace {

constexpr std::string_view grid_example = "write grid: {rows: 4, columns: 8}";

std::string_view key_for(Axis axis) {
    return axis == x_axis ? "columns" : "rows";
}

int as_whole_number(const Node& node, std::string_view what, int least, int most) {
    const auto number = parse_integer(as_string(node, what));
    if (!number || *number < least || *number > most)
        reject(node.position, fmt::format("{} cannot be '{}'", what, node.text),
               fmt::format("write a whole number from {} to {}, with no unit", least, most));
    return *number;
}

Size as_cell_size(const Node& node) {
    const std::span sides = node.one_or_more();
    if (sides.empty() || sides.size() > 2)
        reject(node.position, "`cell` must be one size or two", "write 24, or [width, height]");
    return {as_whole_number(sides.front(), "`cell`", limits::least_cell, limits::most_cell),
            as_whole_number(sides.back(), "`cell`", limits::least_cell, limits::most_cell)};
}

std::array<Numbering, 2> as_numbering(const Node& node) {
    using enum Numbering;
    constexpr std::array<Numbering, 2> meanings[]{
        {none, cells}, {cells, none}, {cells, cells}, {edges, none}};
    return meanings[as_choice(node, "numbering", {"rows", "columns", "both", "column-edges"})];
}

std::array<bool, 2> as_rules(const Node& node) {
    constexpr std::array<bool, 2> meanings[]{
        {true, true}, {false, true}, {true, false}, {false, false}};
    return meanings[as_choice(node, "kind of rules", {"all", "rows", "columns", "none"})];
}

void reject_overlapping_bars(const Matrix& matrix) {
    std::vector<const Mark*> owners(matrix.size());
    for (const Mark& mark : matrix.marks) {
        if (!mark.merges)
            continue;
        for (const Area& area : mark.areas) {
            for_each_cell(area, [&](Point cell) {
                if (const Mark* other = std::exchange(owners[matrix.index_of(cell)], &mark))
                    reject(
                        mark.position,
                        fmt::format("this merged mark overlaps the one on line {}, at \"{}, {}\"",
                                    other->position.line, cell[y_axis], cell[x_axis]),
                        "a slice stops before its second number, so 0:3 and 3:6 are neighbours; "
                        "or move one to another row");
            });
        }
    }
}

Cell read_cell(const Node& node, Draft& draft) {
    enforce_limit(++draft.matrix_cells, limits::matrix_cells, "matrix cells", node.position);
    if (node.kind == Node::Kind::null)
        return {.is_empty = true};
    if (node.kind != Node::Kind::map || !(node.find("text") || node.find("style")))
        return {as_text(node, draft.request)};
    const Fields fields(node, "cell");
    return {fields.text("text", draft.request), fields.style(draft.spec)};
}

void read_cells(const Fields& box, Matrix& matrix, Draft& draft) {
    const std::string example = "write cells: [[0, 1], [2, 3]]";
    for (const Node& row : box.list("cells", example)) {
        std::vector<Cell>& cells = matrix.cells.emplace_back();
        for (const Node& cell : as_list(row, "a row of cells", example))
            cells.push_back(read_cell(cell, draft));
        matrix.count = {std::max(matrix.count[x_axis], static_cast<int>(cells.size())),
                        matrix.count[y_axis] + 1};
    }
}

void read_headers(const Node& node, Axis axis, Matrix& matrix, const Request& request) {
    const std::string what = fmt::format("`{}`", key_for(axis));
    const int count = node.kind == Node::Kind::list
                          ? static_cast<int>(node.items.size())
                          : as_whole_number(node, what, 1, static_cast<int>(limits::matrix_cells));
    for (const Node& header : node.items)
        matrix.headers[axis].push_back(header.kind == Node::Kind::null ? Text{}
                                                                       : as_text(header, request));
    if (const int least = std::max(matrix.count[axis], 1); count < least)
        reject(node.position, fmt::format("{} gives {}, but the box needs {}", what, count, least),
               "give one header for each, with ~ for none");
    matrix.count[axis] = count;
}

void read_grid(const Fields& grid, Matrix& matrix, Draft& draft) {
    matrix.is_grid = true;
    const std::size_t written = matrix.size();
    for (const Axis axis : {y_axis, x_axis})
        if (written == 0 || grid.find(key_for(axis)))
            read_headers(grid.require(key_for(axis), grid_example), axis, matrix, draft.request);
    draft.matrix_cells += matrix.size() - written;
    enforce_limit(draft.matrix_cells, limits::matrix_cells, "matrix cells", grid.position());
    if (const Node* cell = grid.find("cell"))
        matrix.cell_size = as_cell_size(*cell);
    if (const Node* number = grid.find("number"))
        matrix.numbering = as_numbering(*number);
    if (const Node* rules = grid.find("rules"))
        matrix.has_rules = as_rules(*rules);
    matrix.corner = grid.text("corner", draft.request);
}

Mark read_mark(const Fields& fields, const Matrix& matrix, Draft& draft) {
    const Node& at = fields.require("at", R"(write at: "row, column", in quotes)");
    Mark mark{.text = fields.text("text", draft.request),
              .style = fields.style(draft.spec),
              .merges = fields.flag("merge").value_or(false),
              .position = at.position};
    for (const Node& place : at.one_or_more()) {
        for (const Area& area :
             select_cells(as_string(place, "`at`"), matrix.count, place.position)) {
            mark.areas.push_back(area);
            draft.marked_cells += static_cast<std::size_t>(area.count());
            enforce_limit(draft.marked_cells, limits::marked_cells, "marked cells", place.position);
        }
    }
    if (mark.areas.empty())
        reject(at.position, "this mark is on no cell", R"(write at: "row, column")");
    if (const Node* id = fields.find("id")) {
        mark.id = as_string(*id, "an id");
        if (mark.areas.size() > 1)
            reject(id->position, "a mark with an id must be one rectangle",
                   "give the part that an edge should meet a mark of its own");
    }
    return mark;
}

Dimension read_dimension(const Fields& fields, const Matrix& matrix, const Request& request) {
    const Side side = as_side(fields.require("side", "write side: top, right, bottom or left"));
    const Axis along = other(axis_of(side));
    const int count = matrix.count[along];
    const Node* const span = fields.find("span");
    return {side,
            span ? select_span(as_string(*span, "`span`"), along, count, span->position)
                 : Range{0, count - 1},
            fields.text("label", request)};
}

} // namespace

Matrix read_matrix(const Fields& box, Draft& draft) {
    Matrix matrix;
    read_cells(box, matrix, draft);
    if (const Node* grid = box.find("grid"))
        read_grid(Fields(*grid, "grid"), matrix, draft);

    const auto entries = [&](const std::string& key, std::string_view example) {
        if (const Node* list = box.find(key); list && matrix.size() == 0)
            reject(list->position, fmt::format("`{}` needs a box with `grid` or `cells`", key),
                   std::string(grid_example));
        return box.list(key, example);
    };
    for (const Node& mark : entries("marks", R"(write `- {at: "0, :", style: …}` on each line)"))
        matrix.marks.push_back(read_mark(Fields(mark, "mark"), matrix, draft));
    reject_overlapping_bars(matrix);
    for (const Node& each :
         entries("dimensions", "write `- {side: left, label: M}` on each line")) {
        matrix.dimensions.push_back(
            read_dimension(Fields(each, "dimension"), matrix, draft.request));
        enforce_limit(matrix.dimensions.size(), limits::dimensions, "dimensions on one box",
                      each.position);
    }
    matrix.lines_up = matrix.is_grid || !matrix.marks.empty() || !matrix.dimensions.empty();
    return matrix;
}

} // namespace figrender::spec
