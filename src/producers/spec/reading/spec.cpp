#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

std::optional<StyleUse> first_use_of(const Spec& spec, std::size_t style) {
    const auto used_by = [&](const auto& things) {
        return std::ranges::any_of(things, [&](const auto& thing) { return thing.style == style; });
    };
    if (used_by(spec.boxes) || spec.default_style == style)
        return StyleUse::box;
    for (const Box& box : spec.boxes)
        if (std::ranges::any_of(box.matrix.cells, used_by) || used_by(box.matrix.marks))
            return StyleUse::cell;
    if (used_by(spec.layers))
        return StyleUse::band;
    return used_by(spec.edges) || used_by(spec.cell_edges) ? std::optional(StyleUse::edge)
                                                           : std::nullopt;
}

} // namespace figrender::spec
