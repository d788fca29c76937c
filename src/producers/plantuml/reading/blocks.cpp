#include "producers/plantuml/reading/blocks.hpp"

#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <unicode/uchar.h>

#include <optional>

namespace figrender::plantuml {
namespace {

bool starts_with_directive(std::string_view text, std::string_view word) {
    return (text.starts_with('@') || text.starts_with('\\')) && text.substr(1).starts_with(word);
}

/// What stands before `@start` on a line that opens a block. PlantUML allows any punctuation there,
/// so that a block can sit in another language's comment, and strips it from the lines that follow.
std::optional<std::string_view> opening_prefix(std::string_view line) {
    bool in_tag = false;
    for (std::size_t at = 0; at < line.size();) {
        if (starts_with_directive(line.substr(at), "start"))
            return line.substr(0, at);
        const char32_t character = next_code_point(line, at);
        if (!in_tag &&
            (character == '_' || character == '~' || u_isalnum(static_cast<UChar32>(character))))
            break;
        in_tag = in_tag ? character != '>' : character == '<';
    }
    return std::nullopt;
}

bool is_misspelt_start(std::string_view line) {
    const std::string start = to_lower(replace_all(trim(line), "＠", "@"));
    return start.starts_with("@start") ||
           (start.starts_with("@ start") && words(start).size() == 2);
}

} // namespace

bool has_blocks(std::string_view source, const std::string& path) {
    const auto error_at = [&](int line, const char* message, const std::string& hint) {
        return InputError({Severity::error, {path, line}, message, hint, line_of(source, line)});
    };
    constexpr const char* unclosed = "this diagram has no @end line";
    std::optional<std::string_view> prefix;
    int open_line = 0;
    int closing_line = 0;
    int number = 0;
    for (const std::string_view line : split(source, '\n')) {
        ++number;
        if (const auto opening = opening_prefix(line)) {
            if (open_line != 0)
                throw error_at(open_line, unclosed,
                               "line " + std::to_string(number) +
                                   " starts another, which PlantUML sees even in a comment");
            open_line = number;
            prefix = opening;
        } else if (open_line == 0 && is_misspelt_start(line)) {
            throw error_at(number, "PlantUML does not take this for a @start line",
                           "write it in lower case and with an ASCII @, as in @startuml");
        } else if (const std::string_view rest =
                       trim(line.substr(prefix && line.starts_with(*prefix) ? prefix->size() : 0));
                   starts_with_directive(rest, "end") &&
                   (open_line != 0 || rest.starts_with('@'))) {
            if (open_line == 0)
                throw error_at(
                    number, "this @end line has no @start line",
                    closing_line != 0
                        ? "line " + std::to_string(closing_line) + " has already ended the diagram"
                        : "begin the diagram with @startuml, in lower case on a line of its own");
            open_line = 0;
            closing_line = number;
        }
    }
    if (open_line != 0)
        throw error_at(open_line, unclosed,
                       "close it with @enduml, or the @end… that matches its @start…");
    return prefix.has_value();
}

std::optional<std::string> from_block(std::string_view source, std::string_view id) {
    const std::string by_name = "(id=" + std::string(id) + ')';
    std::size_t lines_before = 0;
    int number = 0;
    for (const std::string_view line : split(source, '\n')) {
        if (trim(line).starts_with("@start") &&
            (id == std::to_string(number++) || contains(line, by_name)))
            return std::string(lines_before, '\n') +
                   std::string(source.substr(start_in(source, line)));
        ++lines_before;
    }
    return std::nullopt;
}

} // namespace figrender::plantuml
