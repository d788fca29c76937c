#pragma once

#include "producers/spec/layout/spacing.hpp"

namespace figrender::spec {

/// Turns the lanes of the edges between boxes into points, on a scene that has its boxes.
void draw_box_edges(const Spec& spec, const Lanes& lanes, const std::array<Spacing, 2>& spacing,
                    Scene& scene);

/// Carries the ends of an edge on, from the room of a box to what is drawn there.
void reach_outlines(const Edge& written, std::span<const Panel> boxes, Connector& edge);

} // namespace figrender::spec
