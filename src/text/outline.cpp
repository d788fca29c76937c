#include "text/outline.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace figrender {
namespace {

/// `ring` is a contour's segments, each of which starts where the one before it ends.
void add_contour(Outline ring, Outline& into) {
    if (ring.empty())
        return;
    // A contour may pass through one corner twice, so what follows the corner counts too.
    const auto way_from = [&](std::size_t first) {
        return std::tie(ring[(first + ring.size() - 1) % ring.size()].points.back(),
                        ring[first].points);
    };
    std::size_t first = 0;
    for (std::size_t other = 1; other < ring.size(); ++other)
        if (way_from(other) < way_from(first))
            first = other;
    std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(first), ring.end());
    into.push_back({'M', {ring.back().points.back()}});
    into.insert(into.end(), ring.begin(), ring.end());
    into.push_back({'Z'});
}

} // namespace

Outline canonical_outline(const Outline& outline) {
    Outline canonical;
    Outline ring;
    OutlinePoint start;
    OutlinePoint pen;
    for (const OutlineSegment& segment : outline) {
        if (segment.verb == 'M') {
            pen = start = segment.points.back();
            continue;
        }
        const OutlineSegment drawn = segment.verb == 'Z' ? OutlineSegment{'L', {start}} : segment;
        if (drawn.verb != 'L' || drawn.points.back() != pen)
            ring.push_back(drawn);
        pen = drawn.points.back();
        if (segment.verb == 'Z')
            add_contour(std::exchange(ring, {}), canonical);
    }
    return canonical;
}

} // namespace figrender
