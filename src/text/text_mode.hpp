#pragma once

namespace figrender {

/// Whether an output draws its text as outlines, or leaves it to the reader's fonts.
enum class TextMode { outline, system };

} // namespace figrender
