#include "lint/document.hpp"

#include <algorithm>

namespace figrender::lint {

Document::Document(std::string name, std::string contents)
    : path(std::move(name)), text(std::move(contents)), line_starts_{0} {
    for (std::size_t end = 0; (end = text.find('\n', end)) != std::string::npos;)
        line_starts_.push_back(++end);
}

std::size_t Document::offset_of(const Location& location) const {
    const std::size_t start =
        line_starts_[std::clamp<std::size_t>(location.line, 1, line_starts_.size()) - 1];
    return start + figrender::offset_of(std::string_view(text).substr(start), 1, location.column);
}

Diagnostic Document::finding(std::size_t offset, std::string message, std::string hint) const {
    // A minified file is one line, of which each finding would hold a copy.
    constexpr std::size_t longest_quoted_line = 4096;
    const auto next_line = std::ranges::upper_bound(line_starts_, offset);
    const std::size_t line_start = *std::prev(next_line);
    const std::string_view line =
        std::string_view(text).substr(line_start, text.find('\n', line_start) - line_start);
    return {.location = {path, static_cast<int>(next_line - line_starts_.begin()),
                         locate({}, line, offset - line_start).column},
            .message = std::move(message),
            .hint = std::move(hint),
            .source_line = std::string(line.size() > longest_quoted_line ? "" : line)};
}

} // namespace figrender::lint
