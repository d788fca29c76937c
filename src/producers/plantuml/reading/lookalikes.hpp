#pragma once

// Characters that a Chinese or Japanese input method types where PlantUML needs ASCII.

#include "base/diagnostic.hpp"

namespace figrender::plantuml {

/// Warnings for those that PlantUML takes without complaint, but not as they were meant.
Diagnostics find_misread_lookalikes(std::string_view source, const std::string& path);

/// If the line of a syntax error has one outside its labels, points the error at it.
void blame_lookalike(Diagnostic& syntax_error);

} // namespace figrender::plantuml
