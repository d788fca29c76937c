#pragma once

#include "producers/spec/painting/scene.hpp"
#include "producers/spec/routing/plan.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::spec {

/// A plan with the sides that the edges at cells take in the first language, for all to follow.
Plan plan_figure(const Spec& spec, const FontSet& fonts);

/// Sizes a plan for one of `Spec::languages`. Throws InputError for a character that no font has.
Scene lay_out(const Spec& spec, const Plan& plan, std::size_t language, const FontSet& fonts);

} // namespace figrender::spec
