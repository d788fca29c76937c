#pragma once

#include "producers/spec/layout/typesetting.hpp"
#include "producers/spec/routing/plan.hpp"

namespace figrender::spec {

/// A plan with turns for the edges at cells that suit each language that the spec is written in,
/// for all to follow.
Plan plan_figure(const Spec& spec, Typesetting& typesetting);

/// Sizes a plan for one of `Spec::languages`. Throws InputError for a character that no font has.
Scene lay_out(const Spec& spec, const Plan& plan, std::size_t language, Typesetting& typesetting);

} // namespace figrender::spec
