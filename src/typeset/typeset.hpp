#pragma once

#include "base/result.hpp"
#include "svg/tree.hpp"
#include "text/text_mode.hpp"

#include <set>

namespace figrender {
class Face;
class FontSet;
} // namespace figrender

namespace figrender::typeset {

struct Options {
    std::string language; ///< BCP 47, or empty.
    TextMode mode = TextMode::outline;
    bool keeps_metrics = false; ///< See TextStyle.
};

using Faces = std::set<const Face*>;

/// Shapes every `<text>` of a picture, in place, and returns the default faces used. Throws one
/// InputError for all that cannot be outlined faithfully. Diagnostics have a line but no path.
Result<Faces> set_text(svg::Node& root, const FontSet& fonts, const Options& options);

} // namespace figrender::typeset
