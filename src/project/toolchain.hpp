#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// The versions of the parts that a render used, by name: `plantuml`, `harfbuzz`…
using Toolchain = std::map<std::string, std::string>;

/// For each part that both name with another version: "harfbuzz went from 6.0.0 to 8.3.0". Releases
/// that are known to give the same bytes are no change.
std::vector<std::string> toolchain_changes(const Toolchain& before, const Toolchain& after);

/// `version` and the releases of `tool` that are known to give the same bytes, oldest first.
std::vector<std::string> releases_like(std::string_view tool, const std::string& version);

/// Whether one of these versions of `tool` satisfies a pin of the other.
bool is_same_release(std::string_view tool, const std::string& version, const std::string& other);

/// Compares the numbers between the dots.
bool is_older(std::string_view version, std::string_view other);

/// How far apart each of those numbers is.
std::vector<int> distance_between(std::string_view version, std::string_view other);

} // namespace figrender
