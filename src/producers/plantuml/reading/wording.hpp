#pragma once

#include "producers/prose.hpp"

namespace figrender::plantuml {

/// What PlantUML draws for `creole`, which is a view of `source`.
Prose prose_of(std::string_view source, std::string_view creole);

} // namespace figrender::plantuml
