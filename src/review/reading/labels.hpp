#pragma once

#include "review/reading/contents.hpp"

namespace figrender::review {

struct InkedLabel {
    Label label;
    std::vector<const shapes::Painted*> ink; ///< What draws it.
    svg::Point start;                        ///< Of its baseline.
};

/// Each line of text, in document order.
std::vector<InkedLabel> labels_of(const raster::Picture& picture,
                                  const std::vector<shapes::Painted>& paintwork,
                                  const Looks& looks);

} // namespace figrender::review
