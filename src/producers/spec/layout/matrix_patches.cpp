#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/reading/texts.hpp"

#include <map>

namespace figrender::spec {
namespace {

std::map<std::size_t, Patch> written_cells(const Matrix& matrix, std::size_t language) {
    std::map<std::size_t, Patch> patches;
    for (int row = 0; row < std::ssize(matrix.cells); ++row) {
        for (int column = 0; column < std::ssize(matrix.cells[row]); ++column) {
            const Cell& cell = matrix.cells[row][column];
            const Area area = Area::of({column, row});
            patches[matrix.index_of({column, row})] = {
                area, cell.text.in(language), cell.style,
                cell.style ? std::optional(area) : std::nullopt, cell.is_empty};
        }
    }
    return patches;
}

void apply(const Mark& mark, const Area& area, Patch& patch, std::size_t language) {
    if (mark.text.is_given())
        patch.phrase = at_cell(mark.text.in(language), patch.area.first());
    if (mark.style) {
        patch.style = mark.style;
        patch.is_empty = false;
    }
    patch.mark = area;
}

} // namespace

std::vector<Patch> patches_of(const Matrix& matrix, std::size_t language) {
    std::map<std::size_t, Patch> cells = written_cells(matrix, language);
    std::vector<Patch> bars;
    for (const Mark& mark : matrix.marks) {
        for (const Area& area : mark.areas) {
            if (mark.merges) {
                apply(mark, area, bars.emplace_back(Patch{.area = area, .is_bar = true}), language);
                continue;
            }
            for_each_cell(area, [&](Point cell) {
                Patch& patch = cells[matrix.index_of(cell)];
                patch.area = Area::of(cell);
                apply(mark, area, patch, language);
            });
        }
    }
    // A bar hides the text of the cells under it.
    for (const Patch& bar : bars)
        for_each_cell(bar.area, [&](Point cell) {
            if (const auto found = cells.find(matrix.index_of(cell)); found != cells.end())
                found->second.phrase = {};
        });

    std::vector<Patch> patches;
    patches.reserve(cells.size() + bars.size());
    for (auto& [index, patch] : cells)
        patches.push_back(std::move(patch));
    patches.insert(patches.end(), bars.begin(), bars.end());
    return patches;
}

} // namespace figrender::spec
