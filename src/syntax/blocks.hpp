#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace figrender::syntax {

/// Whether a source has any `@start…` block. Throws InputError for one with no `@end…`, or an
/// `@end…` with no block, both of which PlantUML would drop without a word.
bool has_blocks(std::string_view source, const std::string& path);

/// A quick look at a file in any encoding. If this is false, it has no block for certain.
bool may_have_blocks(std::string_view bytes);

/// `source` from the block that `!include file!ID` names, by its id or its number from 0. The lines
/// before it are left empty, so that line numbers hold. Nothing if there is no such block.
std::optional<std::string> from_block(std::string_view source, std::string_view id);

} // namespace figrender::syntax
