#pragma once

#include "svg/tree.hpp"

namespace figrender::raster {

/// Rewrites what browsers draw and librsvg 2.54 silently does not, in terms that both know:
/// `orient="auto-start-reverse"` and `<feDropShadow>`.
void spell_out_for_librsvg(svg::Node& root);

} // namespace figrender::raster
