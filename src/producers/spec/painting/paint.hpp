#pragma once

#include "producers/spec/painting/scene.hpp"
#include "svg/tree.hpp"

namespace figrender::spec {

/// Plain SVG with `<text>` and presentation attributes.
svg::Node paint(const Spec& spec, const Scene& scene);

} // namespace figrender::spec
