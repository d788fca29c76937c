#pragma once

// The figure without its sizes: each axis is a sequence of tracks. Edges are routed here, before
// any text is measured, which is why every language gets the same routes.

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

enum class Track {
    cell,    ///< A column or a row.
    gutter,  ///< Between two of them.
    margin,  ///< Around everything.
    padding, ///< Just inside a group.
    border,  ///< A group's outline, of no thickness.
    tab,     ///< The strip whose left end holds a label: above a band, or inside another group.
};

/// Edges may cross any track, but run along only these.
constexpr bool carries_lanes(Track track) {
    return track != Track::border && track != Track::tab;
}

/// Where two tracks meet: the index of each.
using Spot = Point;

/// A rectangle of spots.
using Block = Area;

struct Grid {
    std::array<std::vector<Track>, 2> tracks;
    std::array<std::vector<int>, 2> cells; ///< The track of each column and of each row.
    std::vector<Block> groups;             ///< From border to border.
    std::vector<std::optional<int>> tabs;  ///< By group, the track of its label.

    int count(Axis axis) const { return static_cast<int>(tracks[axis].size()); }
    Block block_of(const Area& area) const;
    Block block_of(const Spec& spec, const EdgeEnd& end) const {
        return end.is_group ? groups[end.index] : block_of(spec.boxes[end.index].area);
    }

    /// The middle cell, or the gutter between the middle two.
    Spot middle_of(const Area& area) const;
};

Grid make_grid(const Spec& spec);

} // namespace figrender::spec
