#pragma once

#include "producers/producer.hpp"

namespace figrender::plantuml {

/// A warning for each `$variable` that `drawings` show as it is written in the source or a
/// fragment. PlantUML leaves one that is not defined in the text, and says nothing.
Diagnostics find_drawn_variables(const Task& task, const std::string& source,
                                 const std::vector<Drawing>& drawings);

} // namespace figrender::plantuml
