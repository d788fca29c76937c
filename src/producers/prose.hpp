#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// Stands for whatever is drawn but is not prose: an icon, a URL, a variable.
inline constexpr std::string_view not_prose = "\uFFFC";

/// A piece of text as readers see it.
struct Prose {
    std::string text;
    std::vector<std::size_t> offsets; ///< Where in its file each byte was written.
    bool is_code = false;
    std::string language; ///< Only a source that holds every language says.
};

/// Whether a CSS list of families asks for a monospaced one.
bool is_font_for_code(std::string_view families);

/// Text that a parser has taken from `offset` in `source` or soon after, perhaps by undoing
/// escapes.
Prose parsed_prose(std::string_view source, std::size_t offset, std::string_view text);

} // namespace figrender
