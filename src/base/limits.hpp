#pragma once

#include <cstddef>

namespace figrender {

/// Limits on one figure, far above real use. docs/limits.md lists them.
inline constexpr std::size_t max_input_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_output_bytes = std::size_t{64} << 20;

} // namespace figrender
