#include "cli/diagnostic_format.hpp"

#include "base/containers.hpp"
#include "base/file_system.hpp"
#include "base/host.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// The source line, cut to a window around the column if it is long, and a caret under it.
std::string excerpt(const Diagnostic& diagnostic) {
    constexpr std::size_t window = 160;
    const std::u32string line = to_code_points(printable(diagnostic.source_line));
    const std::size_t column = std::min(
        line.size(), static_cast<std::size_t>(std::max(diagnostic.location.column - 1, 0)));
    const std::size_t start = line.size() > window && column > window / 2 ? column - window / 2 : 0;
    const std::u32string lead = start > 0 ? U"…" : U"";
    std::string text = fmt::format("{:>5} | {}{}\n", diagnostic.location.line,
                                   to_utf8(lead + line.substr(start, window)),
                                   line.size() > start + window ? "…" : "");
    if (diagnostic.location.column > 0)
        text += "      | " +
                std::string(terminal_columns(lead + line.substr(start, column - start)), ' ') +
                "^\n";
    return text;
}

/// Further lines are indented, so that none can pass for a diagnostic of its own.
std::string indented(std::string_view text) {
    return join(transformed(split(trim(text, "\n"), '\n'), printable), "\n    ");
}

std::string escape_github_data(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_github_property(std::string_view text) {
    return replace_all(replace_all(escape_github_data(text), ":", "%3A"), ",", "%2C");
}

} // namespace

std::string printable(std::string_view text) {
    std::u32string characters = to_code_points(text);
    for (char32_t& character : characters)
        if (character < 0x20 || (character >= 0x7F && character < 0xA0))
            character = character == '\t' ? U' ' : U'\uFFFD';
    return to_utf8(characters);
}

std::string format_for_terminal(const Diagnostic& diagnostic, bool colour) {
    const auto paint = [&](const char* code, const std::string& text) {
        return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
    };
    const char* const severity_colour = diagnostic.severity == Severity::error     ? "1;31"
                                        : diagnostic.severity == Severity::warning ? "1;33"
                                                                                   : "1;36";
    const std::string place =
        diagnostic.location.path.empty() ? "figrender" : printable(to_string(diagnostic.location));
    std::string text = fmt::format(
        "{} {} {}{}\n", paint("1", place + ':'),
        paint(severity_colour, std::string(to_string(diagnostic.severity)) + ':'),
        indented(diagnostic.message), diagnostic.rule.empty() ? "" : " [" + diagnostic.rule + ']');
    if (!diagnostic.source_line.empty())
        text += excerpt(diagnostic);
    for (const Location& includer : diagnostic.included_from)
        text += "  included from " + printable(to_string(includer)) + '\n';
    if (!diagnostic.hint.empty())
        text += fmt::format("  {} {}\n", paint("1;36", "hint:"), indented(diagnostic.hint));
    return text;
}

std::string format_for_github(const Diagnostic& diagnostic, const std::string& folder) {
    const Location& at = diagnostic.location;
    std::vector<std::string> properties;
    const std::string path = fs::path(folder) / at.path;
    if (!at.path.empty())
        properties.push_back("file=" + escape_github_property(path));
    if (at.line > 0)
        properties.push_back(fmt::format("line={}", at.line));
    if (at.line > 0 && at.column > 0)
        properties.push_back(fmt::format("col={}", at.column));
    properties.push_back("title=" + escape_github_property(diagnostic.rule.empty()
                                                               ? "figrender"
                                                               : "figrender " + diagnostic.rule));

    // GitHub keeps ten annotations of each severity, and logs only the message of the rest.
    std::string message =
        (at.path.empty() ? "" : to_string(Location{path, at.line, at.column}) + ": ") +
        diagnostic.message;
    for (const Location& includer : diagnostic.included_from)
        message += "\nincluded from " + to_string(includer);
    if (!diagnostic.hint.empty())
        message += "\nhint: " + diagnostic.hint;
    return fmt::format("::{} {}::{}\n",
                       diagnostic.severity == Severity::note ? "notice"
                                                             : to_string(diagnostic.severity),
                       join(properties, ","), escape_github_data(repair_utf8(message)));
}

} // namespace figrender
