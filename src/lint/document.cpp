#include "lint/document.hpp"

namespace figrender::lint {

std::size_t Document::offset_of(const Location& location) const {
    return figrender::offset_of(text, location.line, location.column);
}

Diagnostic Document::finding(std::size_t offset, std::string message, std::string hint) const {
    // A minified file is one line, of which each finding would hold a copy.
    constexpr std::size_t longest_quoted_line = 4096;
    const std::size_t line_start = std::string_view(text).substr(0, offset).rfind('\n') + 1;
    const std::string_view line =
        std::string_view(text).substr(line_start, text.find('\n', line_start) - line_start);
    return {.location = locate(path, text, offset),
            .message = std::move(message),
            .hint = std::move(hint),
            .source_line = std::string(line.size() > longest_quoted_line ? "" : line)};
}

} // namespace figrender::lint
