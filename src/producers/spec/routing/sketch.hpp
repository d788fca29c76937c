#pragma once

// The grid as the router sees it. Each track is one line and has a made-up size, so the router's
// nodes are the grid's spots.

#include "producers/spec/routing/grid.hpp"
#include "producers/spec/routing/router.hpp"

namespace figrender::spec {

class Sketch {
public:
    Sketch(const Spec& spec, const Grid& grid);

    Obstacles obstacles() const;
    RouteRequest request_for(const Edge& edge) const;

private:
    Rect rect_of(const Block& block) const;
    Point middle_of(Spot spot) const;
    Rect outline_of(std::size_t group) const;
    RouteEnd end_of(const EdgeEnd& end, const EdgeEnd& far_end) const;

    const Spec& spec_;
    const Grid& grid_;
    std::array<std::vector<int>, 2> starts_; ///< Of each track, and the end of the last.
};

} // namespace figrender::spec
