#pragma once

#include "review/edits.hpp"
#include "review/pairing.hpp"

namespace figrender::review {

/// How the looks of one thing differ.
struct Restyling {
    Edit::Action action = Edit::Action::restyled; ///< Or `recoloured`, if it is only that.
    std::array<std::string, 2> details;
};

/// How much larger the newer picture draws its text. `scale` in PlantUML changes every size at
/// once, which is layout.
double zoom_of(const Pairing& pairing);

/// Nothing if they are the same, at either picture's scale.
std::optional<Restyling> compare_looks(const Look& before, const Look& after, double zoom);

} // namespace figrender::review
