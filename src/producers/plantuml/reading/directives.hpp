#pragma once

// What the preprocessor lines of a source name. Nothing is evaluated, so these are good guesses.

#include "producers/reader.hpp"

namespace figrender::plantuml {

/// The folders that `source` includes from by URL, directly or through a name for the URL.
std::vector<std::string> included_url_folders(std::string_view source);

/// The project's files that it includes, loads or takes a theme from, found as PlantUML finds them.
/// A name that a variable completes becomes a glob.
Includes includes_of(const SourceText& file);

} // namespace figrender::plantuml
