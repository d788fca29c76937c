#pragma once

#include "producers/spec/layout/ruler.hpp"
#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {

/// The width at which a label wraps, unless a wider or a narrower one finds a better place.
inline constexpr int usual_label_measure = 110;

struct CellEdgeLabel {
    Rect rect;
    const Paragraph* text = nullptr;
    bool is_clear = false;      ///< Otherwise no place was, and this is the least bad.
    bool is_over_cells = false; ///< Blank ones, whose rules it must hide.
};

/// The best place beside a line, which must itself be among the obstacles. `bodies` are the cells
/// of the matrices that the line starts and ends in.
CellEdgeLabel place_beside(const std::vector<Point>& points, const Text& label,
                           const Obstacles& obstacles, std::span<const Rect> bodies, Ruler& ruler);

} // namespace figrender::spec
