#pragma once

// The labels in SVG's text and in HTML, which drawings and graphs both have.

#include "catalog/label.hpp"
#include "svg/tree.hpp"

namespace figrender {

/// Whether it is an element of SVG that has labels of its own, even inside another such.
bool is_label_holder(const svg::Node& element);

/// Those in `holder`, which was parsed from `source`. A message is its markup as it is written, and
/// a translation takes its place there, so the rest of the source keeps its bytes.
///
/// In HTML each line of a block is a label. In SVG, all the lines of an element are one.
catalog::Labels markup_labels(std::string_view source, const svg::Node& holder,
                              const std::string& context);

/// Such a message or its translation, which need not be well-formed, without its tags.
std::string without_markup(std::string_view message);

} // namespace figrender
