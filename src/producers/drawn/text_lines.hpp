#pragma once

// The lines of SVG's `<text>`, as far as they can be told with no font. Messages must not depend on
// the fonts that a project has.

#include "fit/scene.hpp"
#include "producers/drawn/markup.hpp"

namespace figrender::drawn {

/// Text on one baseline. Its places are in units in which it runs along x.
struct TextLine {
    Spans spans; ///< The first wrapper of each is a `<tspan>` with all of its outer style.
    svg::Point at;
    double anchor = 0;
    double em = 0;
    std::size_t start = 0; ///< Of its character data in the source.
    std::size_t end = 0;
    std::vector<std::string> joints;    ///< Between the pieces that it was made of.
    std::vector<std::string> part_tags; ///< The tag, if any, that `take_shared_wrappers` gave each.

    // These are estimates.
    double left = 0;
    double right = 0;
    double doubt = 0; ///< How far out `right` may be.

    svg::Point middle() const { return {(left + right) / 2, at.y - em / 3}; }
    std::string text() const;
    void move_by(svg::Point offset);

    /// Whether `next` starts about where this ends.
    bool runs_into(const TextLine& next) const;

    /// Makes it one line with `next`, which it runs into.
    void extend(TextLine next);

    /// As the function of that name. Pieces that differ from the longest get a tag first.
    Wrappers take_shared_wrappers();
};

std::vector<TextLine> lines_of(const fit::Text& text, std::string_view source);

/// Without what places text, which a translation takes nothing of, and without its language.
Node without_places(Node element);

} // namespace figrender::drawn
