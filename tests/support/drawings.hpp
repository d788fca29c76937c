#pragma once

#include "base/diagnostic.hpp"
#include "svg/geometry.hpp"

namespace figrender::test {

/// One line of text in a finished picture.
struct DrawnLine {
    std::string text;
    svg::Rect box; ///< Across its advances, and about from its ascenders to its descenders.
    double size = 0;
};

struct DrawnPicture {
    svg::Node root;
    std::vector<DrawnLine> lines;
    Diagnostics diagnostics;

    std::vector<std::string> texts() const;

    /// Around all of its lines.
    svg::Rect box() const;

    /// Throws if there is none with that text.
    const DrawnLine& line(const std::string& text) const;
};

/// A picture of 300 by 200 in Arial 16.
std::string drawing_of(const std::string& content);

/// As draw.io writes a label whose middle is at `x`, `y`. With no `width` it does not wrap.
std::string drawio_label(const std::string& content, int x, int y, int width = 0);

/// What `figures/a.LANGUAGE.svg` comes to with this catalog of the other of `en` and `zh`.
DrawnPicture draw_translated(const std::string& svg, const std::string& catalog,
                             const std::string& language = "en");

} // namespace figrender::test
