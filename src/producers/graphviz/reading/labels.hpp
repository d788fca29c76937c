#pragma once

#include "base/result.hpp"
#include "catalog/label.hpp"

namespace figrender::graphviz {

/// The labels of each graph in `source`, and the names of the nodes that are drawn with theirs.
/// A string or an HTML label that cannot be read gives an error with a line, and no label.
Result<catalog::Labels> labels_of(std::string_view source);

/// What dot has made of a translated graph, without what kept its names apart.
std::string without_name_marks(std::string_view text);

} // namespace figrender::graphviz
