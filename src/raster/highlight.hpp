#pragma once

#include <cstdint>
#include <span>

namespace figrender::raster {

/// As cairo keeps it: 0xAARRGGBB, with the colours multiplied by the opacity.
using Pixel = std::uint32_t;

// A pair that colour-blind readers can tell apart.
inline constexpr Pixel lighter_colour = 0xFFD55E00; ///< Ink was removed.
inline constexpr Pixel darker_colour = 0xFF0072B2;  ///< Ink was added.

/// Turns `after` into a pale grey picture of itself in which each pixel that differs from `before`
/// has one of the two colours, and returns how many do. Their surroundings are tinted yellow, so
/// that one changed letter in a large figure catches the eye.
std::size_t highlight_changes(std::span<const Pixel> before, std::span<Pixel> after,
                              std::size_t width);

} // namespace figrender::raster
