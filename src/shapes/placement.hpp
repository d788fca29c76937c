#pragma once

#include "shapes/contours.hpp"

namespace figrender::shapes {

/// Whether CSS, and not a `transform` attribute alone, says where it goes.
bool is_placed_by_css(const Node& element);

/// From an element's own units to its parent's: its `transform`, `translate`, `rotate` and `scale`,
/// about its `transform-origin`. Nothing if that cannot be worked out, as for a turn in depth.
std::optional<Matrix> transform_of(const Node& element, const Rect& viewport);

} // namespace figrender::shapes
