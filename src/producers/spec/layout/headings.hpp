#pragma once

// The heading of a box makes way for the edges that come to its cells.

#include "producers/spec/painting/scene.hpp"

namespace figrender::spec {

/// A heading that stands in the way of straight edges, and has no room to step aside.
struct CrampedHeading {
    std::size_t box = 0;
    int width = 0;
    int box_width = 0;
    int room = 0;    ///< The most that it has between the edges, or beside them.
    int lacking = 0; ///< For it to stand to the right of them all.
};

/// Moves a heading sideways, out of the way of the segments. False if it has nowhere to go.
bool step_aside(Panel& panel, std::span<const Segment> segments);

/// Nothing if one of the segments runs along the heading, so that no room would help.
std::optional<CrampedHeading> cramped_heading(std::span<const Panel> boxes, std::size_t box,
                                              std::span<const Segment> segments);

} // namespace figrender::spec
