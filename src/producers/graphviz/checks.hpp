#pragma once

#include "producers/graphviz/messages.hpp"

namespace figrender::graphviz {

/// Throws InputError for what dot would draw wrongly, or refuse without saying why.
void check_graphs(const SourceLines& lines);

} // namespace figrender::graphviz
