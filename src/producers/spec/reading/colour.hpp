#pragma once

namespace figrender::spec {

struct Colour {
    unsigned rgb = 0;
    bool is_none = false;

    bool operator==(const Colour&) const = default;
};

inline constexpr Colour white{0xFFFFFF};
inline constexpr Colour black{0x000000};
inline constexpr Colour no_colour{0xFFFFFF, true}; ///< Mixes as the paper that shows through.

} // namespace figrender::spec
