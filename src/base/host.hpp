#pragma once

// What the program needs to know about the machine it runs on.

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace figrender {

using Environment = std::map<std::string, std::string>;

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
Environment current_environment();

bool is_executable(const std::filesystem::path& path);
std::optional<std::filesystem::path> find_on_path(const std::string& program);

std::filesystem::path executable_path();

/// `share/figrender` beside the executable (a build tree) or above it (an installed tree).
std::filesystem::path resource_folder();

/// The user's own folders for this program; they may not exist yet.
std::optional<std::filesystem::path> cache_folder();
std::optional<std::filesystem::path> data_folder();

/// The cores that this process may use.
unsigned usable_cores();

} // namespace figrender
