#pragma once

#include <cstddef>
#include <functional>

namespace figrender {

/// Calls `work` with 0 to `count - 1` on up to `threads` threads. `finished` is then called for
/// each index in order, never twice at once. The first exception stops the rest and is rethrown.
void for_each_in_parallel(std::size_t count, unsigned threads,
                          const std::function<void(std::size_t)>& work,
                          const std::function<void(std::size_t)>& finished = {});

} // namespace figrender
