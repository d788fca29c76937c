#pragma once

// The steps that draw the `cells` or `grid` of a box, in their order.

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// A cell, or the bar of a merged mark, with all that the marks have put on it.
struct Patch {
    Area area;
    Phrase phrase;
    StyleIndex style;
    std::optional<Area> mark; ///< The marked rectangle that it is part of.
    bool is_empty = false;
    bool is_bar = false;
    Rect rect; ///< This and the next are set by `draw_cells`.
    Look look;
};

/// The cells that are written or marked in reading order, and then the bars. Where marks overlap,
/// the later one's style and text win.
std::vector<Patch> patches_of(const Matrix& matrix, std::size_t language);

/// The boxes that line up cell for cell: those of one column for x, and of one row for y.
std::vector<std::vector<std::size_t>> lined_up_boxes(const Spec& spec, Axis axis);

/// The borders of every box's cells, from 0. Boxes that line up get the same ones.
std::vector<Borders> size_cells(const Spec& spec, Ruler& ruler);

/// Where some cells are. If they are a merged mark, where its bar is.
Rect rect_of_cells(const Area& cells, const Matrix& matrix, const Borders& borders);

/// A panel of just the box's cells and marks.
Panel draw_cells(const Spec& spec, const Box& box, const Borders& borders, Ruler& ruler);

/// Sets the numbers, headers and corner above and left of a panel of cells, and enlarges it.
void draw_headers(const Matrix& matrix, Ruler& ruler, Panel& panel);

/// Sets a matrix's dimensions round a panel of its cells and headers, and enlarges it.
void draw_braces(const Matrix& matrix, Ruler& ruler, Panel& panel);

} // namespace figrender::spec
