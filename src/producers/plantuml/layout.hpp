#pragma once

#include "tools/graphviz.hpp"

namespace figrender::plantuml {

struct Layout {
    std::string svg;            ///< Empty if the deadline came first.
    bool is_second_try = false; ///< dot lost arrows in the graph as PlantUML wrote it.
};

/// Has dot lay out a graph from PlantUML. If dot loses arrows, the graph is tried in other ways, in
/// a fixed order; if none helps, this is the first result. Throws an Error if dot fails.
Layout lay_out(tools::Graphviz& graphviz, const std::string& graph, Deadline deadline);

} // namespace figrender::plantuml
