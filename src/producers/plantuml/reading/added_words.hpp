#pragma once

// Words that a PlantUML figure shows although no label of its source holds them. Their
// translations are not written into the source: PlantUML is told them as it draws.

#include "catalog/label.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

#include <map>

namespace figrender::plantuml {

using catalog::c4_context;

/// What to draw, by `msgctxt` and text. The bridge knows the contexts by the same words.
using Swaps = std::map<std::pair<std::string, std::string>, std::string>;

/// The days and months above a Gantt chart, each with its usual translation into `language`.
catalog::Labels calendar_words(std::string_view source, const Skeleton& skeleton,
                               const std::string& language);

/// Those of C4-PlantUML's legend and boundaries.
catalog::Labels c4_words(std::string_view source, const std::string& language);

/// It is placed at the start of its source, so that no edit moves its entry.
catalog::Label added_word(const std::string& context, std::string text);

/// A file of C4-PlantUML with its own words translated. Any other file stays as it is.
std::string translate_c4(std::string_view library, const Swaps& translations);

} // namespace figrender::plantuml
