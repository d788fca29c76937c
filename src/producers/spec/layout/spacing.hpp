#pragma once

// Gives the tracks of one axis their sizes, and what is in them a position.

#include "producers/spec/routing/plan.hpp"

namespace figrender::spec {

inline constexpr int lane_pitch = 12;
inline constexpr int hairpin_width = 18; ///< Enough for a line of text beside the tip.
inline constexpr int label_clearance =
    14; ///< From a label to other edges: clearly more than `label_gap`.

/// Room that is kept for a label beside a lane, in one spot. Whatever else reaches that spot makes
/// way, so a label with a reservation always fits.
struct Reservation {
    int lane = 0;
    int across = 0; ///< The spot's other track.
    int side = 1;
    Size size{};
};

/// Tracks that together must be at least this large.
struct Demand {
    Range tracks;
    int size = 0;
};

/// The lanes that cross a group's tab strip keep this far from the group's left.
struct TabClearance {
    Range tracks;
    int strip = 0;
    int size = 0;
};

struct AxisWishes {
    std::vector<int> least_sizes; ///< By track.
    std::vector<Demand> demands;
    std::vector<TabClearance> tabs;

    /// Cells grow toward this size, as long as the total stays within `limit`.
    int even_size = 0;
    int limit = 0;
};

/// From 0 at the start of the first track.
struct Spacing {
    std::vector<int> starts;       ///< Of each track, and one more for the end of the last.
    std::vector<int> lanes;        ///< Meaningful for the lanes that run across this axis.
    std::vector<int> reservations; ///< The low side of each.

    int size(Range tracks) const { return starts[tracks.last + 1] - starts[tracks.first]; }
    int size(int track) const { return size({track, track}); }
    int middle(int track) const { return starts[track] + size(track) / 2; }
    void shift(int by);
};

Spacing space_axis(const Plan& plan, Axis axis, const AxisWishes& wishes,
                   const std::vector<Reservation>& reservations);

/// The spot that a reservation is in.
Spot spot_of(const Lanes& lanes, const Reservation& reservation);

/// What a label leaves free at each side of its track.
int label_inset(Track track);

} // namespace figrender::spec
