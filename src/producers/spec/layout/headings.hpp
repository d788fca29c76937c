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

/// Out of the way of all the edges, or else of the straight ones. False if the edges must then be
/// routed again.
bool move_headings_aside(std::span<Panel> boxes, std::span<const Connector> edges,
                         std::vector<CrampedHeading>& cramped);

} // namespace figrender::spec
