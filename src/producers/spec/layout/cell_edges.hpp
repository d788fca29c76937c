#pragma once

// Edges that start or end at a cell.

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// An edge that would be better off with a wider gutter where it leaves its box.
struct CrampedEdge {
    std::size_t edge = 0;
    Size label{};
};

/// `end_sides` are those of `Spec::cell_edges` in another language, if they are known yet.
class CellEdges {
public:
    CellEdges(const Spec& spec, const std::vector<EndSides>& end_sides, Ruler& ruler)
        : spec_(spec), end_sides_(end_sides), ruler_(ruler) {}

    /// Draws the edges with both ends in one box on the panel of its matrix, and enlarges that.
    void draw_within(std::size_t box, Panel& panel, Diagnostics& warnings) const;

    /// Draws the others on a scene that is otherwise finished. Titles may step aside for them.
    std::vector<CrampedEdge> draw_between(Scene& scene) const;

private:
    const Spec& spec_;
    const std::vector<EndSides>& end_sides_;
    Ruler& ruler_;
};

/// The sides taken by each of `Spec::cell_edges`.
std::vector<EndSides> end_sides_in(const Scene& scene);

} // namespace figrender::spec
