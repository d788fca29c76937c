#pragma once

#include "svg/typeset.hpp"
#include "text/font_set.hpp"

namespace figrender::test {

inline svg::Typeset typeset(std::string_view source, const svg::TypesetOptions& options = {}) {
    static const FontSet fonts;
    return svg::typeset(source, fonts, options);
}

/// A whole SVG in which `body` starts on line 2.
inline std::string picture(const std::string& body) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='320' height='200' "
           "font-family='Noto Sans'>\n" +
           body + "\n</svg>";
}

} // namespace figrender::test
