#pragma once

// Drawing happens in the helper program `figrender-raster` (main.cpp). These throw InputError, with
// no path, for a picture that is too large or cannot be drawn, and SetupError if it is missing.

#include "raster/picture.hpp"

namespace figrender::raster {

/// How a drawing of it would differ from a browser's. An error is something lost or misplaced, and
/// a warning is a matter of looks. They have a line but no path.
Diagnostics shortfalls_of(const Picture& picture);

std::string to_png(const Picture& picture, double scale);

/// One page of the picture's size, in vectors, with text that can be searched.
std::string to_pdf(const Picture& picture, double scale);

/// Whether one of those two wrote this file.
bool is_exported(std::string_view bytes);

// A pair that colour-blind readers can tell apart.
inline constexpr unsigned lighter_colour = 0xD55E00; ///< Ink was removed.
inline constexpr unsigned darker_colour = 0x0072B2;  ///< Ink was added.

struct PixelChanges {
    double share = 0; ///< Of all pixels; 0 only if every one is the same.
    std::string png;  ///< The new picture, faded, with the changes in colour.
    double width = 0; ///< Of the PNG, in CSS pixels.
};

/// Lays one picture over the other, top left on top left.
PixelChanges compare(const Picture& before, const Picture& after);

} // namespace figrender::raster
