#pragma once

// What the program needs to know about the machine it runs on.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace figrender {

using Environment = std::map<std::string, std::string>;

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
Environment current_environment();

/// Those of `names` that are set, for a child that is to see no others.
Environment inherited_variables(std::initializer_list<const char*> names);

/// A locale that every such system has, in which text is UTF-8.
#ifdef __APPLE__
inline constexpr const char* utf8_locale_name = "en_US.UTF-8";
#else
inline constexpr const char* utf8_locale_name = "C.UTF-8";
#endif

/// How many cells of a terminal `text` takes.
std::size_t terminal_columns(std::u32string_view text);

bool is_executable(const std::filesystem::path& path);
std::optional<std::filesystem::path> find_on_path(const std::string& program);
std::vector<std::filesystem::path> find_all_on_path(const std::string& program);

std::filesystem::path executable_path();

/// `share/figrender` beside the executable (a build tree) or above it (an installed tree).
std::filesystem::path resource_folder();

/// A program that is a part of figrender, and that users do not start.
std::filesystem::path helper_program(const std::string& name);

/// The user's own folders for this program; they may not exist yet.
std::optional<std::filesystem::path> cache_folder();
std::optional<std::filesystem::path> data_folder();

/// The cores that this process may use.
unsigned usable_cores();

} // namespace figrender
