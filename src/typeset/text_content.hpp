#pragma once

#include "typeset/style.hpp"

#include <memory>

namespace figrender::typeset {

/// What the characters directly inside one `<text>`, `<tspan>` or `<a>` have in common.
struct Span {
    Style style;
    double baseline_offset = 0; ///< Downward.
    double opacity = 1;
    Attributes link; ///< Of the enclosing `<a>`, if any.
    int line = 0;
    const Node* fitted = nullptr; ///< The enclosing `<tspan>` with a `textLength`, if any.
};

struct Character {
    char32_t code_point = 0;
    std::shared_ptr<const Span> span;
    std::optional<double> x, y, dx, dy;
};

/// The characters of a `<text>` once white space is settled, each with its style and the positions
/// given for it. `style` is the element's own; percentages refer to `viewport`.
std::vector<Character> read_characters(const Node& text, const Style& style, const Rect& viewport,
                                       const FontSet& fonts);

} // namespace figrender::typeset
