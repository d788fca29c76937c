#pragma once

#include "typeset/html_lines.hpp"

namespace figrender::typeset::html {

/// As a block that fills a room of that size.
Fragment lay_out_block(const Box& box, double width, std::optional<double> height,
                       const FontSet& fonts);

/// No wider than its contents need, with no line wrapped.
Fragment lay_out_unwrapped(const Box& box, const FontSet& fonts);

} // namespace figrender::typeset::html
