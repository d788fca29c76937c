#pragma once

#include "base/diagnostic.hpp"

#include <map>

namespace figrender {

/// One picture as a producer leaves it: SVG whose text is still `<text>`.
struct Drawing {
    std::string language; ///< One of `Source::languages`.
    int page = 1;
    std::string svg;
};

/// The versions of the parts that a render used, by name: `plantuml`, `harfbuzz`…
using Toolchain = std::map<std::string, std::string>;

/// What a producer makes of one source. A producer that fails throws InputError instead.
struct Product {
    std::vector<Drawing> drawings; ///< None if the source turned out to be a fragment.
    Diagnostics warnings;
    Toolchain toolchain;
};

/// Limits on one figure, far above real use. docs/limits.md lists them.
inline constexpr std::size_t max_input_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_output_bytes = std::size_t{64} << 20;

} // namespace figrender
