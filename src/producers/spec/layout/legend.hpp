#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// A swatch and a text for each style that has a `legend`, from 0, 0.
Panel draw_legend(const Spec& spec, Ruler& ruler, int measure, int columns);

} // namespace figrender::spec
