#include "text/direction.hpp"

#include "base/unicode.hpp"

#include <unicode/ubidi.h>

namespace figrender {

std::optional<Direction> first_direction(std::string_view text) {
    const std::u16string units = to_utf16(text);
    const UBiDiDirection found =
        ubidi_getBaseDirection(units.data(), static_cast<std::int32_t>(units.size()));
    if (found == UBIDI_NEUTRAL)
        return std::nullopt;
    return found == UBIDI_RTL ? Direction::right_to_left : Direction::left_to_right;
}

} // namespace figrender
