#pragma once

#include "svg/tree.hpp"

namespace figrender::plantuml {

/// PlantUML's SVG without what changes while the picture does not: line numbers, counters, seeds,
/// digits below a hundredth of a pixel. Nothing if it draws nothing.
std::optional<svg::Node> clean_svg(std::string_view text);

} // namespace figrender::plantuml
