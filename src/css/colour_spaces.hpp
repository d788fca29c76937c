#pragma once

// The colour spaces of CSS Color 4.

#include <array>
#include <functional>
#include <string_view>

namespace figrender::css {

using Channels = std::array<double, 3>;

struct ColourSpace {
    std::string_view name;
    std::string_view channel_names; ///< A letter for each. `h` is a hue, in degrees.
    Channels whole;                 ///< What 100% stands for.

    /// Each space is defined by another, and in the end by `srgb`.
    std::string_view base;
    std::function<Channels(const Channels&)> to_base;
    std::function<Channels(const Channels&)> from_base;

    bool is_hue(std::size_t channel) const { return channel_names[channel] == 'h'; }
};

/// Null if there is none of that name. `rgb` is `srgb` counted from 0 to 255.
const ColourSpace* find_colour_space(std::string_view name);

/// Nothing is clipped, so a result may lie outside what its space can show.
Channels convert(const Channels& colour, const ColourSpace& from, const ColourSpace& to);

} // namespace figrender::css
