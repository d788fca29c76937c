#pragma once

#include <string>
#include <string_view>

namespace figrender::plantuml {

/// Whether a source has any `@start…` block. Throws InputError for one with no `@end…`, or an
/// `@end…` with no block, both of which PlantUML would drop without a word.
bool has_blocks(std::string_view source, const std::string& path);

} // namespace figrender::plantuml
