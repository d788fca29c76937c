#include "producers/spec/painting/shapes.hpp"

#include <cmath>

namespace figrender::spec {

Size corner_size(Shape shape, const Rect& bounds) {
    // Edges on two sides of a rounder pill could cross each other on their way to it.
    constexpr int roundest_pill = 32;
    const Size half{bounds.size(x_axis) / 2, bounds.size(y_axis) / 2};
    if (is_met_at_points(shape))
        return half;
    if (shape == Shape::cylinder)
        return {half[x_axis], lid_radius};
    const int radius = shape == Shape::pill ? std::min({half[x_axis], half[y_axis], roundest_pill})
                                            : corner_radius;
    return {radius, radius};
}

Size size_round(Shape shape, Size contents) {
    const auto even = [](double length) { return 2 * static_cast<int>(std::ceil(length / 2)); };
    const double width = contents[x_axis];
    const double height = contents[y_axis];
    if (shape == Shape::diamond)
        return {even(width + height * diamond_aspect), even(height + width / diamond_aspect)};
    const int diameter = even(std::sqrt(width * width + height * height));
    return {diameter, diameter};
}

Point point_on_outline(Shape shape, const Rect& bounds, Side side, Point point) {
    const Axis axis = axis_of(side);
    const Axis along = other(axis);
    const Size corner = corner_size(shape, bounds);
    const int to_end =
        std::min(point[along] - bounds.low[along], bounds.high[along] - point[along]);
    // From 0 where the corner starts to 1 at the end of the side.
    const double way = 1 - std::clamp(1.0 * to_end / std::max(1, corner[along]), 0.0, 1.0);
    const double depth = shape == Shape::diamond ? way : 1 - std::sqrt(1 - way * way);
    point[axis] = bounds.edge(side);
    return moved(point, side, -static_cast<int>(std::lround(depth * corner[axis])));
}

} // namespace figrender::spec
