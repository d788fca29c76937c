#pragma once

// Layout does the same thing across as down, so coordinates are indexed by axis.

#include <algorithm>
#include <array>
#include <cstdlib>

namespace figrender::spec {

enum Axis { x_axis, y_axis };

inline constexpr std::array both_axes{x_axis, y_axis};

constexpr Axis other(Axis axis) {
    return axis == x_axis ? y_axis : x_axis;
}

enum class Side { right, bottom, left, top };

inline constexpr std::array all_sides{Side::right, Side::bottom, Side::left, Side::top};

/// The axis along which one leaves by this side.
constexpr Axis axis_of(Side side) {
    return side == Side::right || side == Side::left ? x_axis : y_axis;
}

constexpr int direction_of(Side side) {
    return side == Side::right || side == Side::bottom ? 1 : -1;
}

constexpr Side opposite(Side side) {
    return all_sides[(static_cast<std::size_t>(side) + 2) % all_sides.size()];
}

constexpr Side side_toward(Axis axis, int direction) {
    return all_sides[axis + (direction > 0 ? 0 : 2)];
}

constexpr int sign(int value) {
    return (value > 0) - (value < 0);
}

/// In whole pixels, y downward.
using Point = std::array<int, 2>;
using Size = std::array<int, 2>;

/// A length that nothing reaches, and that can still be added to.
inline constexpr int unlimited = 1 << 28;

constexpr Point with(Point point, Axis axis, int value) {
    point[axis] = value;
    return point;
}

/// The distance along the axis on which two points are further apart.
inline int steps_between(Point a, Point b) {
    return std::max(std::abs(a[x_axis] - b[x_axis]), std::abs(a[y_axis] - b[y_axis]));
}

constexpr Point part_way(Point from, Point to, long step, long steps) {
    for (const Axis axis : both_axes)
        from[axis] += static_cast<int>((to[axis] - from[axis]) * step / steps);
    return from;
}

constexpr Point moved(Point point, Side heading, int distance) {
    point[axis_of(heading)] += direction_of(heading) * distance;
    return point;
}

struct Rect {
    Point low{};
    Point high{};

    static Rect at(Point low, Size size) { return {low, {low[0] + size[0], low[1] + size[1]}}; }
    static Rect between(Point a, Point b) {
        return {{std::min(a[0], b[0]), std::min(a[1], b[1])},
                {std::max(a[0], b[0]), std::max(a[1], b[1])}};
    }

    int size(Axis axis) const { return high[axis] - low[axis]; }
    int middle(Axis axis) const { return low[axis] + size(axis) / 2; }
    Rect grown(int by) const { return {{low[0] - by, low[1] - by}, {high[0] + by, high[1] + by}}; }

    Point centre() const { return {middle(x_axis), middle(y_axis)}; }
    int edge(Side side) const { return (direction_of(side) > 0 ? high : low)[axis_of(side)]; }
    Rect moved(Point by) const {
        return at({low[0] + by[0], low[1] + by[1]}, {size(x_axis), size(y_axis)});
    }

    /// The least rectangle that holds both.
    Rect joined(const Rect& rect) const {
        return {between(low, rect.low).low, between(high, rect.high).high};
    }

    bool operator==(const Rect&) const = default;

    bool encloses(const Rect& rect) const {
        return low[0] <= rect.low[0] && low[1] <= rect.low[1] && rect.high[0] <= high[0] &&
               rect.high[1] <= high[1];
    }

    /// Touching is not overlapping.
    bool overlaps(const Rect& rect, Axis axis) const {
        return low[axis] < rect.high[axis] && rect.low[axis] < high[axis];
    }
    bool overlaps(const Rect& rect) const {
        return overlaps(rect, x_axis) && overlaps(rect, y_axis);
    }
};

} // namespace figrender::spec
