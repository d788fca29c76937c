#pragma once

#include "svg/tree.hpp"

namespace figrender::svg {

/// The canonical form: one element a line, attributes in a fixed order, a final newline.
std::string write(const Node& element);

/// A whole file, with `comment` on its second line.
std::string write_document(const Node& root, std::string_view comment = {});

} // namespace figrender::svg
