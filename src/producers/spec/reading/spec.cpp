#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

std::optional<Wearer> wearer_of(const Spec& spec, std::size_t style) {
    const auto worn_by = [&](const auto& things) {
        return std::ranges::any_of(things, [&](const auto& thing) { return thing.style == style; });
    };
    if (worn_by(spec.boxes) || spec.default_style == style)
        return Wearer::box;
    for (const Box& box : spec.boxes)
        if (std::ranges::any_of(box.matrix.cells, worn_by) || worn_by(box.matrix.marks))
            return Wearer::cell;
    if (worn_by(spec.layers))
        return Wearer::band;
    return worn_by(spec.edges) || worn_by(spec.cell_edges) ? std::optional(Wearer::edge)
                                                           : std::nullopt;
}

} // namespace figrender::spec
