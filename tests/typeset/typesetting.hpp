#pragma once

#include "svg/parse.hpp"
#include "svg/write.hpp"
#include "text/font_set.hpp"
#include "typeset/typeset.hpp"

namespace figrender::test {

struct Typeset {
    std::string svg;
    Diagnostics warnings;
};

inline Typeset typeset(std::string_view source, const typeset::Options& options = {},
                       std::string_view comment = {}) {
    static const FontSet fonts;
    svg::Node root = svg::parse(source);
    Diagnostics warnings = typeset::set_text(root, fonts, options).diagnostics;
    return {svg::write_document(root, comment), std::move(warnings)};
}

/// A whole SVG in which `body` starts on line 2.
inline std::string picture(const std::string& body) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='320' height='200' "
           "font-family='Noto Sans'>\n" +
           body + "\n</svg>";
}

} // namespace figrender::test
