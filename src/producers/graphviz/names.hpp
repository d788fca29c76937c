#pragma once

#include "svg/tree.hpp"

namespace figrender::graphviz {

/// The name of each node in a source, by its name in a translation of that.
using OriginalNames = std::map<std::string, std::string, std::less<>>;

OriginalNames original_names(std::string_view source, std::string_view translated);

/// Gives the groups that dot wrote the attributes of svg/names.hpp, which are the same in every
/// language. The graph's own label gets the class `title`.
void add_names(svg::Node& root, const OriginalNames& originals);

} // namespace figrender::graphviz
