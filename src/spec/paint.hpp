#pragma once

#include "spec/scene.hpp"

namespace figrender::spec {

/// Plain SVG with `<text>` and presentation attributes.
std::string paint(const Scene& scene);

} // namespace figrender::spec
