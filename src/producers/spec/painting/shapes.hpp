#pragma once

// The outlines that a box may have.

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

inline constexpr int corner_radius = 6;
inline constexpr int lid_radius = 7; ///< Half the height of the ellipses at a cylinder's ends.

/// How much wider than high a diamond is, round a text of about that form.
inline constexpr int diamond_aspect = 2;

/// Of the four corners of a shape in `bounds`. They are quarters of an ellipse, or a diamond's
/// straight sides.
Size corner_size(Shape shape, const Rect& bounds);

/// The size of a diamond or a circle that holds `contents` at its centre. It is even.
Size size_round(Shape shape, Size contents);

/// Where a line through `point`, which comes in by `side`, meets the outline.
Point point_on_outline(Shape shape, const Rect& bounds, Side side, Point point);

} // namespace figrender::spec
