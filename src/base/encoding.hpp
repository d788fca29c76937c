#pragma once

#include <string>
#include <string_view>

namespace figrender {

bool is_known_encoding(const std::string& name);

/// As `decode_unicode`, but bytes that are not Unicode are read as `fallback_encoding`.
std::string decode_text(std::string_view bytes, const std::string& path,
                        const std::string& fallback_encoding);

} // namespace figrender
