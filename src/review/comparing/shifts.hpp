#pragma once

// In a grid or a chart, where a shape lies is what it says. It has shifted when one of its edges
// has passed a label, which a new layout does not make it do.

#include "review/comparing/pairing.hpp"

namespace figrender::review {

/// For a shape of a named element. `landmarks` are the element's labels.
bool has_shifted_within(const Pairing& pairing, Pair element,
                        const std::array<const Shape*, 2>& shape,
                        const std::vector<Pair>& landmarks);

/// Whether an edge of the box has gone from one side of a landmark to the other.
bool has_passed_one_of(const std::vector<Pair>& landmarks, const Pairing& pairing,
                       const std::array<svg::Rect, 2>& box);

} // namespace figrender::review
