#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// `version` and the releases of `tool` that are known to give the same bytes, oldest first.
std::vector<std::string> releases_like(std::string_view tool, const std::string& version);

/// Whether one of these versions of `tool` satisfies a pin of the other.
bool is_same_release(std::string_view tool, const std::string& version, const std::string& other);

/// Compares the numbers between the dots.
bool is_older(std::string_view version, std::string_view other);

} // namespace figrender
