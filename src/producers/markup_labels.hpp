#pragma once

// The labels in SVG's text and in HTML, which drawings and graphs both have.

#include "catalog/label.hpp"
#include "svg/tree.hpp"

namespace figrender {

/// A pair of tags that a translation may use, as they are written. One like `<br/>` has no end.
struct Tags {
    std::string start;
    std::string end;
};

/// Those that the translation of an HTML label may use even if the original has none.
std::vector<Tags> plain_html_tags();

/// A translation as markup, in which all but the `allowed` tags is text. Throws InputError if one
/// of those has no partner.
std::string escape_all_but(std::string_view line, const std::vector<Tags>& allowed);

/// Line ends in markup only indent it.
std::string on_one_line(std::string_view text);

/// Whether it is an element of SVG that has labels of its own, even inside another such.
bool is_label_holder(const svg::Node& element);

/// Those in `holder`, which was parsed from `source`. A message is its markup as it is written. In
/// HTML a translation can take its place there, so the rest of the source keeps its bytes.
///
/// In HTML each line of a block is a label. In SVG, all the lines of an element are one.
catalog::Labels markup_labels(std::string_view source, const svg::Node& holder,
                              const std::string& context);

/// Such a message or its translation, which need not be well-formed, without its tags.
std::string without_markup(std::string_view message);

} // namespace figrender
