#pragma once

#include "catalog/label.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

namespace figrender::plantuml {

/// The place and text of the label at `span`, and how a translation is written there so that
/// PlantUML reads the line as before.
catalog::Label label_at(std::string_view source, const Skeleton& skeleton, const TextSpan& span);

} // namespace figrender::plantuml
