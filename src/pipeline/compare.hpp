#pragma once

#include "pipeline/engine.hpp"

namespace figrender {

/// How a new render disagrees with the outputs in the project.
struct Mismatch {
    Diagnostics diagnostics;
    bool toolchain_differs = false; ///< So this machine cannot tell whether the figure is right.
};

std::optional<Mismatch> compare_with_project(const Project& project, const Figure& figure,
                                             const Rendered& rendered);

} // namespace figrender
