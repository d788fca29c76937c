#pragma once

#include "lock/survey.hpp"
#include "pipeline/render.hpp"

namespace figrender {

/// An error for each way in which a new render disagrees with the outputs in the project. They are
/// set-up errors if the toolchain differs, since this machine then cannot tell which is right.
Diagnostics compare_with_project(const Project& project, const Figure& figure, const Render& render,
                                 const FontSet& fonts);

} // namespace figrender
