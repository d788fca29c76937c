#pragma once

// The text of a PDF, which is there to be searched and copied. What is seen is outlines.

#include "svg/geometry.hpp"

namespace figrender::raster {

struct PlacedText {
    std::string text;
    svg::Matrix matrix; ///< From ems, with 0, 0 at the start of the baseline.
    double length = 0;  ///< In ems.
};

/// For the helper program, and back.
std::string write_text_layer(const std::vector<PlacedText>& texts);
std::vector<PlacedText> read_text_layer(std::string_view lines);

} // namespace figrender::raster
