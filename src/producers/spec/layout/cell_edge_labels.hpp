#pragma once

#include "producers/spec/layout/ruler.hpp"
#include "producers/spec/routing/obstacles.hpp"

namespace figrender::spec {

/// The width at which a label wraps, unless a wider or a narrower one finds a better place.
inline constexpr int usual_label_measure = 110;

/// Sets a label at the best place beside an edge, which must itself be among the obstacles.
/// `bodies` are the cells of the matrices that it starts and ends in. False if no place is clear,
/// so that it has the least bad.
bool place_beside(Connector& edge, const Text& label, const Obstacles& obstacles,
                  std::span<const Rect> bodies, Ruler& ruler);

} // namespace figrender::spec
