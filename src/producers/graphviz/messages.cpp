#include "producers/graphviz/messages.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/graphviz/reading/dot_tokens.hpp"

#include <fmt/format.h>

namespace figrender::graphviz {
namespace {

Diagnostic place_message(Diagnostic diagnostic, const SourceLines& lines) {
    static const Pattern in_label(R"(in label of (?:node|edge|graph) (\S+))");
    static const Pattern line_number(R"( in line (\d+)(?: of \.\./graph)?)");
    static const Pattern subject(
        R"re(^(\S+) is not a known|unknown shape (\S+)|style (\S+)|^lost (\S+)|port (\S+) unrec|"([^"]+)"|node '?([^\s,']+))re");
    const std::string message = diagnostic.message;
    const Match number = line_number.find(message);
    if (number)
        diagnostic.message = replace_all(message, number[0], "");
    // A line in a label counts from the label's start.
    if (const Match owner = in_label.find(message))
        return lines.at_text(diagnostic, owner[1]);
    if (number)
        return lines.at_line(diagnostic, parse_integer(number[1]).value_or(0));
    if (const Match named = subject.find(message))
        return lines.at_text(diagnostic, named.first_group());
    return lines.at_line(diagnostic, 0);
}

} // namespace

Diagnostic SourceLines::at_line(Diagnostic diagnostic, int line_of_graphs) const {
    diagnostic.location = {path, line_of_graphs};
    if (graphs != source) {
        const std::string line(trim(line_of(graphs, line_of_graphs)));
        const std::size_t at = line.empty() ? std::string_view::npos : source.find(line);
        diagnostic.location.line = at == std::string_view::npos ? 0 : locate("", source, at).line;
    }
    diagnostic.source_line = line_of(source, diagnostic.location.line);
    return diagnostic;
}

Diagnostic SourceLines::at_part(Diagnostic diagnostic, std::string_view part) const {
    return at_line(std::move(diagnostic), locate("", graphs, start_in(graphs, part)).line);
}

Diagnostic SourceLines::at_text(Diagnostic diagnostic, std::string_view text) const {
    const std::vector<Token> tokens = tokens_of(graphs);
    for (const Token& token : tokens)
        if (token.value() == text)
            return at_part(std::move(diagnostic), token.written);
    for (const Token& token : tokens)
        if (const std::size_t at = token.written.find(text); at != std::string_view::npos)
            return at_part(std::move(diagnostic), token.written.substr(at));
    return at_line(std::move(diagnostic), 0);
}

Diagnostics read_messages(std::string_view printed, int status, const SourceLines& lines) {
    static const Pattern message(
        R"((?ms)^(Error|Warning): (?:\.\./graph: )?(.*?)\s*(?=^Error: |^Warning: |\z))");
    const std::string text = repair_utf8(printed);
    Diagnostics diagnostics;
    for (const Match& match : message.find_all(text)) {
        const bool is_error = match[1] == "Error";
        add_new(diagnostics, {place_message({is_error ? Severity::error : Severity::warning,
                                             {},
                                             last_lines(match[2], 5),
                                             "see https://graphviz.org/documentation/"},
                                            lines)});
    }
    if (status != 0 && !has_errors(diagnostics))
        diagnostics.push_back(
            {Severity::error,
             {lines.path},
             fmt::format("dot failed with status {}\n{}", status, last_lines(text, 5)),
             "remove parts of the graph to find what sets it off"});
    return diagnostics;
}

} // namespace figrender::graphviz
