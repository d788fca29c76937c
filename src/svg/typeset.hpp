#pragma once

#include "project/config.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::svg {

struct Node;

struct TypesetOptions {
    std::string language; ///< BCP 47, or empty.
    TextMode mode = TextMode::outline;
    bool hidden_text = true; ///< Under the outlines. A rasteriser would load host fonts for it.
    std::string comment;
};

struct Typeset {
    std::string svg;
    Diagnostics warnings;
};

/// Shapes every `<text>` of an SVG and writes the result canonically. Warnings, and the InputError
/// for what cannot be outlined faithfully, have a line of `source` but no path.
Typeset typeset(std::string_view source, const FontSet& fonts, const TypesetOptions& options);

/// The same for a tree that has been parsed already. Returns the warnings.
Diagnostics typeset(Node& root, const FontSet& fonts, const TypesetOptions& options);

} // namespace figrender::svg
