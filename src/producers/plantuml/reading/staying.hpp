#pragma once

// What a translated diagram may rightly draw in its source's language, though it is no label.

#include <string_view>

namespace figrender::plantuml {

bool is_keyword(std::string_view word);

/// See Reader::is_meant_to_stay.
bool is_meant_to_stay(std::string_view source, std::string_view part);

} // namespace figrender::plantuml
