#pragma once

#include <vector>

namespace figrender {

/// Outlines are given in thousandths of an em, y downward, whatever the font's own units.
inline constexpr double outline_units = 1000;

struct OutlinePoint {
    int x = 0;
    int y = 0;

    bool operator==(const OutlinePoint&) const = default;
    bool operator<(const OutlinePoint& other) const {
        return x != other.x ? x < other.x : y < other.y;
    }
};

struct OutlineSegment {
    char verb = 'M'; ///< M, L, Q, C or Z, as in SVG.
    std::vector<OutlinePoint> points;

    bool operator==(const OutlineSegment&) const = default;
};

using Outline = std::vector<OutlineSegment>;

/// The same shape, with each contour starting at its leftmost corner and no line of no length.
/// Releases of HarfBuzz differ in where they start one. Every contour must end with a Z.
Outline canonical_outline(const Outline& outline);

} // namespace figrender
