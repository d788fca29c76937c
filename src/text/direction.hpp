#pragma once

#include <optional>
#include <string_view>

namespace figrender {

enum class Direction { left_to_right, right_to_left };

/// That of the first character which has one. Digits, spaces and punctuation have none.
std::optional<Direction> first_direction(std::string_view text);

} // namespace figrender
