#pragma once

// The grid as the router sees it. Each track is one line and has a made-up size, so the router's
// nodes are the grid's spots.

#include "producers/spec/routing/grid.hpp"
#include "producers/spec/routing/router.hpp"

namespace figrender::spec {

struct Sketch {
    Obstacles obstacles;
    std::vector<RouteRequest> requests; ///< For each of `Spec::edges`.
};

Sketch sketch_of(const Spec& spec, const Grid& grid);

} // namespace figrender::spec
