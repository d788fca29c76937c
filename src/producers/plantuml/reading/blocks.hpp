#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace figrender::plantuml {

/// Whether a source has any `@start…` block. Throws InputError for one with no `@end…`, or an
/// `@end…` with no block, both of which PlantUML would drop without a word.
bool has_blocks(std::string_view source, const std::string& path);

/// `source` from the block that `!include file!ID` names, by its id or its number from 0. The lines
/// before it are left empty, so that line numbers hold. Nothing if there is no such block.
std::optional<std::string> from_block(std::string_view source, std::string_view id);

} // namespace figrender::plantuml
