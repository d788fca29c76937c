#include "lint/document.hpp"

namespace figrender::lint {

Document::Document(std::string name, std::string contents)
    : path(std::move(name)), text(std::move(contents)), lines_(text) {}

std::size_t Document::offset_of(const Location& location) const {
    const std::size_t start = lines_.start_of(location.line);
    return start + figrender::offset_of(std::string_view(text).substr(start), 1, location.column);
}

Diagnostic Document::finding(std::size_t offset, std::string message, std::string hint) const {
    // A minified file is one line, of which each finding would hold a copy.
    constexpr std::size_t longest_quoted_line = 4096;
    const int number = lines_.line_at(offset);
    const std::size_t line_start = lines_.start_of(number);
    const std::string_view line =
        std::string_view(text).substr(line_start, text.find('\n', line_start) - line_start);
    return {.location = {path, number, locate({}, line, offset - line_start).column},
            .message = std::move(message),
            .hint = std::move(hint),
            .source_line = std::string(line.size() > longest_quoted_line ? "" : line)};
}

} // namespace figrender::lint
