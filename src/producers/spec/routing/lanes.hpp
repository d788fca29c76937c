#pragma once

// Several edges may run along one track. Their order there decides which of them cross.

#include "producers/spec/routing/grid.hpp"
#include "producers/spec/routing/router.hpp"

namespace figrender::spec {

/// One straight piece of a route.
struct Lane {
    struct End {
        int track = 0; ///< The track across the lane that it ends in.
        int next = -1; ///< The lane that it turns into; none at a box or group.
        int turn = 0;  ///< The direction of that lane, from here.
    };

    std::size_t edge = 0;
    Axis along = x_axis;
    int track = 0;     ///< The one that it runs along, so an index on the other axis.
    int direction = 1; ///< Of travel.
    End low, high;
    bool in_hairpin = false;
    bool is_central = false; ///< It ends at a point of a shape, in the middle of its track.
    int merged_into = -1;    ///< A longer lane to the same point, whose place it takes.
    int rank = 0;            ///< Among the lanes of its track.

    const End& end(int toward) const { return toward > 0 ? high : low; }
    bool is_hairpin_tip() const { return low.track == high.track; }
    bool reaches(int across) const { return low.track <= across && across <= high.track; }
};

struct Lanes {
    std::vector<Lane> all;
    std::vector<Range> of_edge; ///< From its start to its end.

    /// By axis and track, in rank order. The tracks of the x axis hold the vertical lanes.
    std::array<std::vector<std::vector<int>>, 2> in_track;
};

Lanes assign_lanes(const Grid& grid, const std::vector<Route>& routes);

/// Makes one arrow of the `last_lanes` that end at one point.
void merge_lanes(Lanes& lanes, std::vector<int> last_lanes);

/// How often each edge crosses another.
std::vector<int> count_crossings(const Lanes& lanes);

} // namespace figrender::spec
