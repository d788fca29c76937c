#pragma once

#include "base/result.hpp"
#include "svg/tree.hpp"
#include "text/font_set.hpp"
#include "text/text_mode.hpp"
#include "typeset/style.hpp"

#include <set>

namespace figrender::typeset {

struct Options {
    std::string language; ///< BCP 47, or empty.
    TextMode mode = TextMode::outline;
    bool keeps_metrics = false; ///< See TextStyle.

    /// Whose branch of a `<switch>` is drawn. A picture that serves every language has one too.
    std::string branch_language = language;

    bool warns_of_cut_off = true;

    /// What `flatten` returned, if the picture has been through it.
    std::optional<std::vector<EmbeddedFont>> embedded_fonts;
};

using Faces = std::set<const Face*>;

/// What the root of a picture inherits.
Style root_style(const Node& root, const Options& options);

/// Shapes every `<text>` of a picture, in place, and returns the default faces used. Throws one
/// InputError for all that cannot be outlined faithfully. Diagnostics have a line but no path.
Result<Faces> set_text(svg::Node& root, const FontSet& fonts, const Options& options);

} // namespace figrender::typeset
