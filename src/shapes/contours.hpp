#pragma once

#include "svg/geometry.hpp"

namespace figrender::shapes {

using svg::Matrix;
using svg::Node;
using svg::Point;
using svg::Rect;

/// A line through points, near enough to a curve to tell what it encloses or meets.
struct Contour {
    std::vector<Point> points;
    bool is_closed = false;
};

enum class Detail {
    rough, ///< Enough to tell what lies in what.
    fine,  ///< Enough to keep text clear of it: corners are rounded, and curves have more pieces.
};

/// Of a basic shape, a path or an image, in its own units. None for any other element.
std::vector<Contour> contours_of(const Node& element, const Rect& viewport,
                                 Detail detail = Detail::rough);

/// Of one point or more.
Rect bounds_of(const std::vector<Point>& points);
Rect bounds_of(const std::vector<Contour>& contours);

/// Whether filling the contours would paint the point.
bool fills(const std::vector<Contour>& contours, Point point, bool is_even_odd);

/// Adds to `chain` a piece that starts or ends where it ends. False if this is no such piece.
bool lengthen(std::vector<Point>& chain, const std::vector<Point>& piece);

} // namespace figrender::shapes
