#pragma once

#include "review/contents.hpp"
#include "shapes/paintwork.hpp"

namespace figrender::review {

/// Each line of text, in document order, but not the letters of icons.
std::vector<Label> labels_of(const raster::Picture& picture,
                             const std::vector<shapes::Painted>& paintwork);

} // namespace figrender::review
