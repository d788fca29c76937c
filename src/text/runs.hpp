#pragma once

#include "text/shaper.hpp"

namespace figrender {

/// A stretch of text with one face, script and direction: what HarfBuzz shapes in one go.
struct TextRun {
    std::size_t begin = 0; ///< Byte offsets.
    std::size_t end = 0;
    const Face* face = nullptr;
    std::uint32_t script = 0; ///< An `hb_script_t`.
    int level = 0;            ///< Bidirectional embedding level; odd is right to left.
};

/// The runs of one line, from left to right.
std::vector<TextRun> split_into_runs(const FontSet& fonts, std::string_view text,
                                     const TextStyle& style);

} // namespace figrender
