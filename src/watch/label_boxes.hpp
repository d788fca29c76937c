#pragma once

// Where labels are drawn. PlantUML and dot do not say which text came from which label, so this
// goes by the letters.

#include "raster/picture.hpp"

namespace figrender::watch {

/// In shares of the picture's width and height.
using Boxes = std::vector<svg::Rect>;

/// The places of each of `labels`, which are drawn texts in the order of their source.
std::vector<Boxes> find_label_boxes(const raster::Picture& picture,
                                    const std::vector<std::string>& labels);

} // namespace figrender::watch
