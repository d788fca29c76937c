#pragma once

// Edges that start or end at a cell.

#include "producers/spec/layout/headings.hpp"
#include "producers/spec/layout/ruler.hpp"
#include "producers/spec/routing/plan.hpp"

namespace figrender::spec {

/// An edge that would be better off with a wider gutter where it leaves its box.
struct CrampedEdge {
    std::size_t edge = 0;
    Turns turns;
    Size label{};
};

struct Cramped {
    std::vector<CrampedEdge> edges;
    std::vector<CrampedHeading> headings;
};

/// Draws the edges with both ends in one box on the panel of its matrix, and enlarges that.
void draw_edges_within(const Spec& spec, const Plan& plan, std::size_t box, Scene& matrices,
                       Ruler& ruler);

/// Draws the others on a scene that is otherwise finished. Headings may step aside for them.
Cramped draw_edges_between(const Spec& spec, const Plan& plan, Scene& scene, Ruler& ruler);

/// Of each of `Spec::cell_edges`.
std::map<std::size_t, Turns> turns_in(const Scene& scene);

} // namespace figrender::spec
