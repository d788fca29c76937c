#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace figrender::plantuml {

/// PlantUML's SVG without what changes while the picture does not: line numbers, counters, seeds,
/// digits below a hundredth of a pixel. Nothing if it draws nothing.
std::optional<std::string> clean_svg(std::string_view text);

} // namespace figrender::plantuml
