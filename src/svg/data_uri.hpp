#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace figrender::svg {

/// What a `data:` URI holds. Nothing if its Base64 is damaged.
std::optional<std::string> data_uri_bytes(std::string_view uri);

} // namespace figrender::svg
