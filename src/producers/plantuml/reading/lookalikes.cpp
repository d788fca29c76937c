#include "producers/plantuml/reading/lookalikes.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

char ascii_for(char32_t lookalike) {
    constexpr char32_t full_width_offset = U'！' - U'!';
    if (lookalike == U'\u3000')
        return ' ';
    return lookalike == U'“' || lookalike == U'”'
               ? '"'
               : static_cast<char>(lookalike - full_width_offset);
}

/// "'：' (U+FF1A) where PlantUML needs ':'"
std::string describe(std::string_view lookalike) {
    const char32_t character = to_code_points(lookalike).front();
    return fmt::format("'{}' ({}) where PlantUML needs '{}'", lookalike, code_point_name(character),
                       ascii_for(character));
}

/// The first that is outside quotes and brackets, and before the colon that starts a label.
std::string_view first_in_syntax(std::string_view line) {
    static const Pattern lookalike(R"(^[^:]*?([\u3000“”！-／：-＠［-｀｛-～]))");
    static const Pattern enclosed(R"("[^"]*"|\[[^\]]*\]|\([^)]*\))");
    const std::string bare = enclosed.blank_in(line);
    const Match match = lookalike.find(bare);
    return match ? line.substr(start_in(bare, match[1]), match[1].size()) : std::string_view();
}

/// A full-width semicolon that was meant to end an action, which so swallows the next statement.
std::string_view false_end_of_action(std::string_view rest) {
    static const Pattern false_end(
        R"(\A(?:[^\n]*[^;\s][ \t]*\n|[ \t]*\n)*?[^\n]*(；)[ \t]*\n\s*)"
        R"((?:(?:#\w+)?:|(?:stop|end|endif|else|endwhile|fork|detach)\b|(?:if|while|elseif) ?\(|@end))");
    return false_end.find(rest)[1];
}

} // namespace

Diagnostics find_misread_lookalikes(std::string_view source, const std::string& path) {
    Diagnostics warnings;
    if (!contains(source, "：") && !contains(source, "；") && !contains(source, "\u3000"))
        return warnings;
    const auto warn = [&](std::string_view lookalike, const char* effect) {
        const Location at = locate(path, source, start_in(source, lookalike));
        warnings.push_back({Severity::warning, at,
                            fmt::format("this line has {}, so {}", describe(lookalike), effect),
                            "replace it with the ASCII character", line_of(source, at.line)});
    };
    // Read with ASCII of the same length in their place, the source says what its author meant.
    const std::string meant = replace_all(replace_all(source, "：", " : "), "\u3000", "   ");
    for (const Statement& statement : read_skeleton(meant).statements) {
        const std::size_t line_start = source.rfind('\n', statement.offset) + 1;
        const std::string_view rest = source.substr(line_start);
        if (statement.kind == "action") {
            if (const std::string_view found = false_end_of_action(rest); !found.empty())
                warn(found, "the action runs on into the next line");
        } else if (statement.kind == "arrow" && !statement.names.empty()) {
            if (const std::string_view found = first_in_syntax(rest.substr(0, rest.find('\n')));
                is_one_of(found, {"：", "\u3000"}))
                warn(found, "it is read as part of a name");
        }
    }
    return warnings;
}

void blame_lookalike(Diagnostic& syntax_error) {
    const std::string_view line = syntax_error.source_line;
    const std::string_view found = first_in_syntax(line);
    if (found.empty())
        return;
    syntax_error.location.column = locate("", line, start_in(line, found)).column;
    syntax_error.hint = fmt::format("the line has {}", describe(found));
}

} // namespace figrender::plantuml
