#pragma once

// librsvg silently leaves out, or draws otherwise, some things that browsers draw. Each is spelled
// out here in terms that both know, or else reported.

#include "svg/findings.hpp"
#include "svg/geometry.hpp"

namespace figrender::raster {

/// Transforms, strokes, markers, symbols and images. `viewport` is what `root` lies in.
void respell_shapes(svg::Node& root, const svg::Rect& viewport, svg::Findings& findings);

/// Filters and clipping. `picture` is the viewBox.
void respell_effects(svg::Node& root, const svg::Rect& picture, svg::Findings& findings);

/// An error for a feature that cannot be respelled.
Diagnostic cannot_draw(const svg::Node& element, const std::string& feature, std::string hint);

} // namespace figrender::raster
