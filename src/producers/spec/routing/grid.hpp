#pragma once

// The figure without its sizes: each axis is a sequence of tracks. Edges are routed here, before
// any text is measured, which is why every language gets the same routes.

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

enum class Track {
    cell,    ///< A column or a row.
    gutter,  ///< Between two of them, or between two layers.
    margin,  ///< Around everything.
    padding, ///< Just inside a band.
    border,  ///< A band's outline, of no thickness.
    tab,     ///< The strip above a band, whose left end holds the label.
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
    std::vector<Block> boxes;
    std::vector<std::optional<Block>> bands; ///< By layer, from border to border.
    std::optional<Block> legend;

    int count(Axis axis) const { return static_cast<int>(tracks[axis].size()); }
    Track track(Axis axis, Spot spot) const { return tracks[axis][spot[axis]]; }
    const Block& block_of(const EdgeEnd& end) const {
        return end.is_band ? *bands[end.index] : boxes[end.index];
    }
};

Grid make_grid(const Spec& spec);

/// The first spot, each corner, and the last spot. The first and last are in the edge's box or on
/// its band's border. A loop that returns to the side it left has both corners in one spot.
struct BoxRoute {
    std::vector<Spot> spots;
    int cost = 0; ///< Of its length and bends, whatever other edges do.

    int bends() const { return static_cast<int>(spots.size()) - 2; }
    bool is_hairpin() const { return bends() == 2 && spots[1] == spots[2]; }
};

} // namespace figrender::spec
