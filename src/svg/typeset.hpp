#pragma once

#include "base/diagnostic.hpp"
#include "svg/text_mode.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::svg {

struct Node;

struct TypesetOptions {
    std::string language; ///< BCP 47, or empty.
    TextMode mode = TextMode::outline;
    bool hidden_text = true; ///< Under the outlines. A rasteriser would load host fonts for it.
};

/// Shapes every `<text>` of a picture, in place, and returns warnings. Those, and the error for
/// what cannot be outlined faithfully, have the line of an element but no path.
Diagnostics typeset(Node& root, const FontSet& fonts, const TypesetOptions& options);

} // namespace figrender::svg
