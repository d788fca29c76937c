// What any type of diagram may hold.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

/// Returns the name that the line defines, if any.
std::string_view read_definition(Scanner& scanner, std::string_view line) {
    static const Pattern definition(
        R"re((?:procedure|function|define(?:long)?)\s+(\$?\w+)(?:\(((?:"[^"]*"|[^)])*+)\))?\s*(\w*))re");
    static const Pattern parameter(R"re("[^"]*"|(?:^|,)\s*(\$?\w+))re");
    const Match match = definition.find(line);
    if (!match)
        return {};
    Macro& macro = scanner.define(match[1]);
    for (const Match& each : parameter.find_all(match[2]))
        if (!each[1].empty())
            macro.parameters.push_back(each[1]);
    macro.opens_members = has_members(match[3]);
    return match[1];
}

void read_directive(Scanner& scanner, std::string_view line) {
    static const Pattern function(R"(^!(?:unquoted\s+|final\s+)*function\b)");
    static const Pattern end_of_function(R"(^!end\s*function\b)");
    static const Pattern procedure(
        R"(^!(end\s*)?(?:unquoted\s+|final\s+)*(?:procedure|definelong)\b)");
    static const Pattern assignment(R"(^!(?:(?:local|global)\s+)?\$?\w+\s*\??=\s*(.*))");
    const std::string_view defined = read_definition(scanner, line);
    if (function.find(line)) {
        if (!contains(line, "!return"))
            scanner.skip_until(end_of_function);
    } else if (const Match match = procedure.find(line)) {
        if (match[1].empty())
            scanner.enter_procedure(defined);
        else
            scanner.leave_procedure();
        scanner.draw_quoted_strings(line, Role::variable);
    } else if (const std::string_view value = assignment.find(line)[1]; value.starts_with('"')) {
        scanner.draw_quoted_strings(value, Role::variable);
    } else if (value.starts_with('{') || value.starts_with('[')) {
        scanner.skip_brackets();
    }
}

bool read_style(Scanner& scanner, std::string_view line) {
    static const Pattern style(R"((?i)^(?:skinparam|sprite)\s)");
    static const Pattern end_of_markup("</(?:style|svg)>");
    if (!style.find(line) && !line.starts_with("<style>"))
        return false;
    if (line.starts_with("<style>") || contains(line, "<svg")) {
        if (!end_of_markup.find(line))
            scanner.skip_until(end_of_markup);
    } else {
        if (scanner.peek_line() == "{")
            scanner.next_line();
        scanner.skip_brackets();
    }
    return true;
}

bool read_caption(Scanner& scanner, std::string_view line) {
    static const Pattern caption(
        R"((?i)^(?:(?:left|right|center)\s*)?(title|caption|header|footer|legend|mainframe))"
        R"((?:(?:\s+(?:top|bottom|left|right|center))*$|(?:\s*:|\s+(?![-.<]+[->]))(.*)))");
    static const Pattern end(R"((?i)^end\s?(?:title|caption|header|footer|legend)$)");
    const Match match = caption.find(line);
    if (!match)
        return false;
    if (to_lower(match[1]) == "legend")
        scanner.add("legend").is_floating = true;
    if (match[2].empty())
        scanner.draw_until(end);
    scanner.draw(match[2]);
    return true;
}

/// The elements in the `left of A` or `over A, B` of a note.
std::vector<std::string> read_note_targets(Scanner& scanner, std::string_view placement) {
    static const Pattern targets(R"((?i)(?:^|\s)(of|over|as)\s+((?:"[^"]*"|[^#<{])+))");
    static const Pattern name(fmt::format("{}|{}", plain_name_syntax, bracketed_name_syntax));
    std::vector<std::string> names;
    const Match place = targets.find(placement);
    for (const Match& match : name.find_all(place[2])) {
        names.emplace_back(bare_name(match[0]));
        if (to_lower(place[1]) == "over") // That creates a participant.
            scanner.draw_element(match[0]);
        else if (to_lower(place[1]) == "as")
            scanner.skeleton().aliases.push_back(names.back());
    }
    return names;
}

} // namespace

bool read_setting(Scanner& scanner, std::string_view line) {
    if (!line.starts_with('!'))
        return read_style(scanner, line) || read_caption(scanner, line);
    read_directive(scanner, line);
    return true;
}

bool read_note(Scanner& scanner, std::string_view line) {
    // The colons of `A::member` do not start the text.
    static const Pattern note(
        R"re((?i)^(?:[/&]\s*|floating\s+)?([hr]?note|ref)\b(?!\s*[-.<]+[->])(?:\s+"(.*)"(?=\s+as\s))?)re"
        R"re(((?:"[^"]*"|::|(?<=of\s):[^:]+:|)re" +
        fmt::format("{}|{}|[^:])*+)(:.*)?$", colour_part_syntax, link_syntax));
    static const Pattern end(R"((?i)^end\s?(?:[hr]?note|ref)$)");
    static const Pattern end_of_ref(R"((?i)^end\s?(?:ref)?$)");
    static const Pattern brace(R"(^\}$)");
    const Match match = note.find(line);
    if (!match)
        return false;
    const bool is_ref = to_lower(match[1]) == "ref";
    scanner.add(is_ref ? catalog::ContextWord("reference") : catalog::ContextWord("note"),
                read_note_targets(scanner, match[3]));
    if (!match[4].empty())
        scanner.draw(match[4].substr(1));
    else if (!match[2].empty())
        scanner.draw(match[2]);
    else
        scanner.draw_until(line.ends_with('{') ? brace : is_ref ? end_of_ref : end);
    return true;
}

} // namespace figrender::plantuml
