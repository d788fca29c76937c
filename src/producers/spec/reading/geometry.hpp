#pragma once

// Layout does the same thing across as down, so coordinates are indexed by axis.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <vector>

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

/// Clockwise, or the other way for a negative number.
constexpr Side turned(Side side, int quarter_turns) {
    return all_sides[(static_cast<int>(side) + quarter_turns + 4) % 4];
}

constexpr Side opposite(Side side) {
    return turned(side, 2);
}

constexpr Side side_toward(Axis axis, int direction) {
    return all_sides[axis + (direction > 0 ? 0 : 2)];
}

constexpr int sign(int value) {
    return (value > 0) - (value < 0);
}

/// The least number from `low` on for which `is_enough` holds, or else `high`. It must hold for all
/// larger numbers too.
template <typename IsEnough>
int least_enough(int low, int high, const IsEnough& is_enough) {
    while (low < high) {
        const int middle = std::midpoint(low, high);
        if (is_enough(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

/// In whole pixels, y downward.
using Point = std::array<int, 2>;
using Size = std::array<int, 2>;

/// A length that nothing reaches, and that can still be added to.
inline constexpr int unlimited = 1 << 28;

/// The point that has `along` on this axis, and `across` on the other.
constexpr Point oriented(Axis axis, int along, int across) {
    return axis == x_axis ? Point{along, across} : Point{across, along};
}

constexpr Point plus(Point a, Point b) {
    return {a[x_axis] + b[x_axis], a[y_axis] + b[y_axis]};
}

/// The distance along the axis on which two points are further apart.
inline int steps_between(Point a, Point b) {
    return std::max(std::abs(a[x_axis] - b[x_axis]), std::abs(a[y_axis] - b[y_axis]));
}

constexpr Point moved(Point point, Side heading, int distance) {
    point[axis_of(heading)] += direction_of(heading) * distance;
    return point;
}

struct Rect {
    Point low{};
    Point high{};

    static Rect at(Point low, Size size) { return {low, plus(low, size)}; }
    static Rect around(Point centre, Size size) {
        return at(plus(centre, {-size[x_axis] / 2, -size[y_axis] / 2}), size);
    }
    static Rect between(Point a, Point b) {
        return {{std::min(a[0], b[0]), std::min(a[1], b[1])},
                {std::max(a[0], b[0]), std::max(a[1], b[1])}};
    }

    int size(Axis axis) const { return high[axis] - low[axis]; }
    int middle(Axis axis) const { return low[axis] + size(axis) / 2; }
    Point centre() const { return {middle(x_axis), middle(y_axis)}; }
    Rect grown(int by) const { return {{low[0] - by, low[1] - by}, {high[0] + by, high[1] + by}}; }

    int edge(Side side) const { return (direction_of(side) > 0 ? high : low)[axis_of(side)]; }
    Rect moved(Point by) const { return {plus(low, by), plus(high, by)}; }

    /// One side, as a rectangle of no thickness.
    Rect outline(Side side) const {
        Rect line = *this;
        line.low[axis_of(side)] = line.high[axis_of(side)] = edge(side);
        return line;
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
    bool has_inside(Point point) const { return overlaps({point, point}); }
    bool is_in_line_with(const Rect& rect) const {
        return overlaps(rect, x_axis) || overlaps(rect, y_axis);
    }
    bool overlaps(const Rect& rect) const {
        return overlaps(rect, x_axis) && overlaps(rect, y_axis);
    }
};

/// A straight piece of an edge.
struct Segment {
    Point from{};
    Point to{};

    Rect bounds() const { return Rect::between(from, to); }
    bool is_slanted() const { return from[x_axis] != to[x_axis] && from[y_axis] != to[y_axis]; }

    /// If it is not slanted, the axis that it runs along, and the side that it runs toward.
    Axis axis() const { return from[x_axis] == to[x_axis] ? y_axis : x_axis; }
    Side heading() const { return side_toward(axis(), to[axis()] - from[axis()]); }

    Point part_way(long step, long steps) const {
        Point point = from;
        for (const Axis each : both_axes)
            point[each] += static_cast<int>((to[each] - from[each]) * step / steps);
        return point;
    }
};

/// Whether the segment, which may slant, passes through the inside of `rect`.
inline bool passes_through(const Segment& segment, const Rect& rect) {
    const auto [from, to] = segment;
    if (!segment.bounds().overlaps(rect))
        return false;
    // It does if the rectangle has corners on both sides of it.
    std::array<bool, 2> has_corner{};
    for (const long x : {rect.low[x_axis], rect.high[x_axis]}) {
        for (const long y : {rect.low[y_axis], rect.high[y_axis]}) {
            const long side = (to[x_axis] - from[x_axis]) * (y - from[y_axis]) -
                              (to[y_axis] - from[y_axis]) * (x - from[x_axis]);
            has_corner[0] |= side < 0;
            has_corner[1] |= side > 0;
        }
    }
    return has_corner[0] && has_corner[1];
}

inline std::vector<Segment> segments_of(const std::vector<Point>& points) {
    std::vector<Segment> segments;
    for (std::size_t i = 1; i < points.size(); ++i)
        segments.push_back({points[i - 1], points[i]});
    return segments;
}

} // namespace figrender::spec
