#pragma once

#include "svg/tree.hpp"
#include "text/face.hpp"

#include <tuple>

namespace figrender::typeset {

using svg::Node;

/// The glyphs of one document, each defined once, in thousandths of an em.
class GlyphTable {
public:
    /// The reference to a glyph's definition. Empty for a glyph with no ink.
    const std::string& use(const Face& face, std::uint32_t glyph, bool slanted);

    /// In the order of their fonts, so that a changed label changes few lines and like shapes,
    /// being neighbours, compress well.
    std::vector<Node> take_definitions();

private:
    std::string define(Node definition);

    std::map<std::tuple<const Face*, std::uint32_t, bool>, std::string> references_;
    std::map<std::string, Node> definitions_;
};

/// Path data that is relative and has no spare character, since outlines are most of a file.
std::string compact_path(const Outline& outline);

} // namespace figrender::typeset
