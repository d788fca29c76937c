#pragma once

#include "producers/spec/painting/scene.hpp"
#include "producers/spec/routing/lanes.hpp"

#include <map>

namespace figrender::spec {

/// All that the languages of a figure have in common: where things are, but not how large.
struct Plan {
    Grid grid;
    Lanes lanes;

    /// Of the edges at cells, once the figure has been laid out.
    std::map<std::size_t, Turns> turns;
};

/// Routes every edge between boxes. Reads no text.
Plan make_plan(const Spec& spec);

} // namespace figrender::spec
