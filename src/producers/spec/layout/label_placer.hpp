#pragma once

#include "fit/grid.hpp"
#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// What it costs a label to lie over something. Costs are comparable with pixels that the figure
/// grows by.
enum class Overlap { none = 0, crowded = 24, cells = 400, shading = 2000, collision = 100'000 };

/// One side of a straight piece of an edge.
struct LabelSite {
    Rect line;
    Axis along = x_axis;
    int side = 1;
    int cost = 0;
    double overhang = 0; ///< How much of a label may reach beyond either end.
};

struct LabelPlace {
    Rect rect;
    const Paragraph* text = nullptr;
    Align align = Align::centre;
    Overlap overlap = Overlap::none;

    void write_on(Connector& edge) const {
        text->place(rect, align, edge.look.ink, edge.label);
        edge.label_has_paper = overlap >= Overlap::cells;
    }
};

/// From the widest. None for no text.
std::vector<const Paragraph*> wrappings_of(const Text& label, Ruler& ruler, int least_measure);

/// For a label there, wherever along the line it is.
int cost_at(const LabelSite& site, const Paragraph& text);
Align align_at(const LabelSite& site);

/// Finds places for the labels of edges, among the things that it has been told of.
class LabelPlacer {
public:
    /// Labels stay in `bounds`, which is searched in about this many squares.
    LabelPlacer(const Rect& bounds, std::size_t squares);

    /// The label of the edge that it `belongs_to` pays nothing for it. Returns a number for
    /// `remove`.
    std::size_t add(const Rect& rect, Overlap overlap, std::optional<std::size_t> belongs_to = {});
    void remove(std::size_t thing) { things_[thing].overlap = Overlap::none; }

    /// The cheapest place whose overlap is no more than `worst`.
    std::optional<LabelPlace> find(std::size_t edge, std::span<const LabelSite> sites,
                                   std::span<const Paragraph* const> wrappings,
                                   Overlap worst) const;

private:
    struct Thing {
        Rect rect;
        Overlap overlap = Overlap::none;
        std::optional<std::size_t> edge;
    };

    Rect bounds_;
    fit::Grid grid_;
    std::vector<Thing> things_;
};

} // namespace figrender::spec
