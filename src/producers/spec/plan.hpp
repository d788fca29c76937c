#pragma once

#include "producers/spec/lanes.hpp"

namespace figrender::spec {

/// All that the languages of a figure have in common: where things are, but not how large.
struct Plan {
    Grid grid;
    Lanes lanes;
};

/// Routes every edge. Reads no text.
Plan make_plan(const Spec& spec);

} // namespace figrender::spec
