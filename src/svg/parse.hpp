#pragma once

#include "svg/tree.hpp"

namespace figrender::svg {

inline constexpr int max_depth = 200;

/// Reads UTF-8 SVG. Names lose their prefixes (`xlink:href` is `href`); comments, metadata and what
/// editors keep in their own namespaces are dropped. Throws InputError with a line but no path.
Node parse(std::string_view text);

/// Reads well-formed HTML, such as a label of Graphviz, as the children of the node it returns.
/// HTML's named entities stay as they are written. Throws as `parse` does.
Node parse_html(std::string_view text);

/// What a `data:` URI holds. Nothing if its Base64 is damaged.
std::optional<std::string> data_uri_bytes(std::string_view uri);

} // namespace figrender::svg
