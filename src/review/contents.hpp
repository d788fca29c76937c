#pragma once

// What a picture says, as far as its geometry tells: its labels, and what its arrows join.

#include "raster/picture.hpp"

namespace figrender::review {

/// One line of text.
struct Label {
    std::string text;
    svg::Rect box; ///< In the units of the viewBox.
};

struct Arrow {
    std::vector<svg::Point> points; ///< Toward its head.
    bool is_dashed = false;

    /// Indices of labels: those that name its two ends, and its own.
    std::optional<std::size_t> from, to, label;
};

struct Contents {
    std::vector<Label> labels; ///< In document order.
    std::vector<Arrow> arrows;
};

Contents contents_of(const raster::Picture& picture);

} // namespace figrender::review
