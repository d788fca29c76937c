#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace figrender {

std::string to_base64(std::string_view bytes);

/// Skips white space. Nothing if `text` is not Base64.
std::optional<std::string> from_base64(std::string_view text);

} // namespace figrender
