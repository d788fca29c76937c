#pragma once

// How a file shows who wrote it.

#include <optional>
#include <string>
#include <string_view>

namespace figrender {

/// The comment near the top of every output.
std::string generated_comment(const std::string& source);

bool is_generated(std::string_view svg);
bool is_generated_from(std::string_view svg, const std::string& source);

/// The source that the comment names; empty if there is none.
std::string_view source_named_in(std::string_view svg);

/// Whether PlantUML itself wrote it, as it does for a render.sh.
bool is_from_plantuml(std::string_view svg);

/// Where the first of git's conflict markers starts.
std::optional<std::size_t> find_merge_conflict(std::string_view bytes);

/// Throws InputError if there is one.
void reject_merge_conflict(std::string_view bytes, const std::string& path);

} // namespace figrender
