#pragma once

#include "svg/tree.hpp"

namespace figrender::svg {

inline constexpr int max_depth = 200;

/// Reads UTF-8 SVG. Names lose their prefixes (`xlink:href` is `href`); comments, metadata and what
/// editors keep in their own namespaces are dropped. Throws InputError with a line but no path.
Node parse(std::string_view text);

} // namespace figrender::svg
