#pragma once

#include "review/comparing/edits.hpp"
#include "review/comparing/pairing.hpp"

namespace figrender::review {

/// How the looks of one thing differ.
struct Restyling {
    Edit::Action action = Edit::Action::restyled; ///< Or `recoloured`, if it is only that.
    std::array<std::string, 2> details;
};

/// Whether two sizes differ by no more than rounding makes them.
bool is_about(double size, double other);

/// How much larger the newer picture draws its text. `scale` in PlantUML changes every size at
/// once, which is layout.
double zoom_of(const Pairing& pairing);

/// Nothing if they are the same, at either picture's scale.
std::optional<Restyling> restyling_between(const Look& before, const Look& after, double zoom);

/// The way that an outline goes, whatever its size.
enum class Outlines {
    same,
    other,
    may_differ, ///< Another layout could have done it, as by turning a note's pointer.
};

Outlines compare_outlines(const Shape& before, const Shape& after);

} // namespace figrender::review
