#pragma once

#include "base/diagnostic.hpp"
#include "svg/geometry.hpp"
#include "text/shaper.hpp"

namespace figrender::typeset {

using svg::Attributes;
using svg::Matrix;
using svg::Node;
using svg::Point;
using svg::Rect;

/// figrender's own property, `on` or `off`, for TextStyle::monospace_grid.
inline constexpr const char* monospace_grid_property = "font-grid";

/// An underline or its like, painted as the element that asked for it is.
struct Decoration {
    double depth = 0; ///< From the baseline down to its top, in ems.
    bool wavy = false;
    Attributes paint;
};

/// What an element's text inherits and sets, computed.
struct Style {
    TextStyle font{.families = "serif", .size = svg::default_font_size};
    double letter_spacing = 0;
    double word_spacing = 0;
    double anchor = 0; ///< The share of a line that comes before its position.
    std::string baseline = "auto";
    bool keeps_spaces = false;
    bool is_vertical = false;
    std::string orientation = "mixed"; ///< Of the characters in vertical text.
    std::vector<Decoration> decorations;
    Attributes paint;

    /// Settings that cannot be outlined faithfully, by property. They are errors only once they
    /// reach some text.
    std::map<std::string, Diagnostic> unsupported;
};

Style compute_style(const Node& element, const Style& parent);

} // namespace figrender::typeset
