#pragma once

#include "catalog/label.hpp"

namespace figrender::graphviz {

/// The labels of each graph in `source`, and the names of the nodes that are drawn with theirs.
/// Throws InputError, with a line, for a string or an HTML label that cannot be read.
catalog::Labels labels_of(std::string_view source);

} // namespace figrender::graphviz
