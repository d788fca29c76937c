#pragma once

#include "base/process.hpp"

namespace figrender::tools {

inline constexpr int oldest_java = 11;

/// The release that `setup` installs: the oldest that all of PlantUML runs on, ELK included.
inline constexpr const char* default_java = "21";

/// The one that came with figrender; else JAVA_HOME's, the one that `setup` installed, or PATH's.
/// Throws SetupError.
std::filesystem::path find_java();

/// Whether one that `setup` installs would be used, and could work.
bool can_set_up_java();

/// Such as "17.0.15". Throws SetupError if it does not run, or is too old.
std::string java_version_of(const std::filesystem::path& java);

/// The hint for a Java that is missing or does not work.
std::string java_hint();

/// For `java_command`. figrender's own jars get relative paths, since a class-data archive holds
/// those of its jars, and a package's must serve wherever it is unpacked.
/// Throws SetupError for a file whose path Java would misread.
std::string class_path(const std::vector<std::filesystem::path>& jars);

/// Runs `java` in the resource folder, with nothing of the user's environment that could reach a
/// picture.
Command java_command(const std::filesystem::path& java, std::vector<std::string> arguments);

} // namespace figrender::tools
