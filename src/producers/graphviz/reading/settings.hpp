#pragma once

// The attributes that say how dot reads a graph and starts its layout.

#include <optional>
#include <string>
#include <string_view>

namespace figrender::graphviz {

/// ICU's name for the first `charset` of a file's graphs that dot knows, unless that is UTF-8.
std::optional<std::string> encoding_declared_in(std::string_view bytes);

/// `source` as dot is given it, on the same lines. Its `charset` is UTF-8, a random `start` has a
/// seed, and it has no `imagepath`.
std::string with_fixed_settings(std::string_view source);

} // namespace figrender::graphviz
