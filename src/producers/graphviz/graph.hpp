#pragma once

#include "producers/graphviz/names.hpp"
#include "producers/producer.hpp"
#include "tools/graphviz.hpp"

namespace figrender::graphviz {

/// Has dot lay out each graph in `graphs`, with its text measured by our shaper. `source` is the
/// file that they are written in, for the lines of diagnostics. Throws an Error.
Result<Product> draw_graph(const Task& task, tools::Graphviz& graphviz, const std::string& graphs,
                           const std::string& source, const OriginalNames& names = {});

} // namespace figrender::graphviz
