#pragma once

// Layout does the same thing across as down, so coordinates are indexed by axis.

#include <algorithm>
#include <array>

namespace figrender::spec {

enum Axis { x_axis, y_axis };

inline constexpr std::array both_axes{x_axis, y_axis};

constexpr Axis other(Axis axis) {
    return axis == x_axis ? y_axis : x_axis;
}

constexpr int sign(int value) {
    return (value > 0) - (value < 0);
}

/// In whole pixels, y downward.
using Point = std::array<int, 2>;
using Size = std::array<int, 2>;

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
