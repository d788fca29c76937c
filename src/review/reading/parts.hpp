#pragma once

// The two ways in which `contents_of` finds the parts of a picture.

#include "review/reading/contents.hpp"

namespace figrender::review {

/// Two shapes whose borders are no further apart are one element, as the rings of a final state
/// are.
inline constexpr double nearly_the_same = 12;

/// A shape that is seen, with its turn among all that is painted.
struct Drawn {
    const shapes::Painted* shape = nullptr;
    std::size_t order = 0;
};

/// What a group with the attributes of svg/names.hpp holds.
struct NamedGroup {
    const svg::Node* node = nullptr;
    std::vector<Drawn> shapes;
    std::vector<Index> labels;
};

/// An end that has no name is left for `add_guessed_parts`.
void add_named_parts(Contents& contents, const std::vector<NamedGroup>& groups, const Looks& looks);

/// For drawings, older outputs, and the types of diagram that PlantUML does not name.
void add_guessed_parts(Contents& contents, const std::vector<Drawn>& shapes, const Looks& looks);

} // namespace figrender::review
