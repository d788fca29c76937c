#pragma once

#include "catalog/label.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

namespace figrender::plantuml {

/// As Reader::labels, of a source whose skeleton has been read.
catalog::Labels labels_of(std::string_view source, const Skeleton& skeleton,
                          const std::string& language);

} // namespace figrender::plantuml
