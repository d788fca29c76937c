#pragma once

#include "svg/tree.hpp"

namespace figrender::plantuml {

/// Keeps the `data-` attributes that name elements and links. Line numbers are dropped, and
/// PlantUML's counters give way to names, since both change with edits elsewhere in the source.
void keep_names(svg::Node& root);

} // namespace figrender::plantuml
