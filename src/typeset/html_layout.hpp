#pragma once

#include "typeset/html_lines.hpp"

namespace figrender::typeset::html {

/// Wider than any label.
inline constexpr double unlimited = 1e7;

/// As a block that fills a room of that size.
Fragment lay_out_block(const Box& box, double width, double height, const FontSet& fonts);

/// No wider than its contents need, and than `width` if they can wrap.
Fragment lay_out_narrowly(const Box& box, double width, const FontSet& fonts);

} // namespace figrender::typeset::html
