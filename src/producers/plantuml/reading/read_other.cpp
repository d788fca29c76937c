// The diagrams that have a `@start` word of their own.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <map>

namespace figrender::plantuml {
namespace {

/// The next line that is not a setting or a note.
std::optional<std::string_view> next_own_line(Scanner& scanner) {
    auto line = scanner.next_line();
    while (line && (read_setting(scanner, *line) || read_note(scanner, *line)))
        line = scanner.next_line();
    return line;
}

/// Nests statements by a number that grows with depth, such as their indentation.
class Nesting {
public:
    explicit Nesting(Scanner& scanner) : scanner_(scanner) {}

    void add(catalog::ContextWord kind, std::size_t depth) {
        for (; !depths_.empty() && depths_.back() >= depth; depths_.pop_back())
            scanner_.close_block();
        scanner_.add(kind);
        scanner_.open_block();
        depths_.push_back(depth);
    }

private:
    Scanner& scanner_;
    std::vector<std::size_t> depths_;
};

} // namespace

void read_tree(Scanner& scanner) {
    static const Pattern node(R"(^([-+*#]+)(?:\[#[^\]]*\]|\(\w+\)|_|[<>](?=[\s_:\[(]))*(:)?(.*))");
    static const Pattern end(R"(;\s*(?:<<.*>>)?$)");
    static const Pattern one_line(R"re(^\s*(?:"(.*)"\s+as\s+\w+|(.*?))\s*(?:<<[^<>]*>>\s*)*$)re");
    Nesting nesting(scanner);
    while (const auto line = next_own_line(scanner)) {
        const Match match = node.find(*line);
        if (!match)
            continue;
        nesting.add("node", match[1].size() > 1 ? match[1].size() : scanner.indentation() + 1);
        const Match ending = match[2].empty() ? Match() : end.find(match[3]);
        if (match[2].empty()) {
            scanner.draw(one_line.find(match[3]).first_group());
        } else if (ending) {
            scanner.draw_block_line(match[3].substr(0, start_in(match[3], ending[0])));
        } else {
            scanner.draw_block_line(match[3]);
            scanner.draw_until(end);
        }
    }
}

void read_gantt(Scanner& scanner) {
    static const Pattern separator("^--(.*)--$");
    static const Pattern named(R"((?:\bnamed|^group)\s+\[([^\]]+)\])");
    static const Pattern token(
        R"(\[\[.*?\]\]|((?<!row\s)as\s+)?\[([^\]]+)\]|#\w+|(\d+)|\{([^}:]*)[^}]*\})");
    while (const auto line = next_own_line(scanner)) {
        if (const Match match = separator.find(*line)) {
            scanner.add("divider");
            scanner.draw(match[1]);
        } else if (line->starts_with('[') || to_lower(*line).starts_with("then ")) {
            // Its numbers are dates and durations, which a translation keeps.
            Statement& task = scanner.add("task");
            for (const Match& each : token.find_all(*line)) {
                if (!each[1].empty() && !task.names.empty()) {
                    task.names.pop_back();
                    scanner.skeleton().aliases.emplace_back(each[2]);
                } else {
                    scanner.draw(each[2], Role::name);
                }
                scanner.draw(each[4], Role::name);
                if (!each[2].empty())
                    task.names.emplace_back(each[2]);
                if (!each[3].empty())
                    task.form += std::string(each[3]) + ' ';
            }
        } else {
            scanner.draw(named.find(*line)[1]);
        }
    }
}

void read_json(Scanner& scanner) {
    static const Pattern token(R"re("((?:[^"\\]|\\.)*+)"(\s*:)?|[-+.\w]+|[\[\]{}])re");
    while (const auto line = next_own_line(scanner)) {
        if (line->starts_with('#'))
            continue;
        for (const Match& match : token.find_all(*line)) {
            if (is_one_of(match[0], {"]", "}"})) {
                scanner.close_block();
                continue;
            }
            scanner.draw(match[1], match[2].empty() ? Role::label : Role::key);
            if (match[2].empty())
                scanner.add("entry");
            if (is_one_of(match[0], {"[", "{"}))
                scanner.open_block();
        }
    }
}

void read_yaml(Scanner& scanner) {
    static const Pattern entry(R"(^(?!#)(-\s+)?(?:([^:]+):(?:\s+|$))?(".*"|.*?)(?:\s+#.*)?$)");
    Nesting nesting(scanner);
    while (const auto line = scanner.next_line()) {
        // Here `title: x` is data, not a title.
        const Match match = entry.find(*line);
        if (match[2].empty() && read_setting(scanner, *line))
            continue;
        if (!match[1].empty() || !match[2].empty())
            nesting.add("entry", scanner.indentation() + (match[1].empty() ? 0 : 1));
        scanner.draw(bare_name(match[2]), Role::key);
        scanner.draw(match[3].starts_with('"') ? bare_name(match[3]) : match[3]);
    }
}

void read_json_body(Scanner& scanner) {
    const std::size_t first = scanner.position();
    scanner.skip_brackets();
    for (const std::string_view line : scanner.lines_since(first))
        scanner.draw_quoted_strings(line, Role::name);
}

void read_texts(Scanner& scanner, const std::string& type) {
    // The groups of these are what is drawn.
    static const std::map<std::string, Pattern> texts{
        {"board", Pattern(R"(^\+*(.*))")},
        {"bpm", Pattern("^:(.*);$")},
        {"chart", Pattern(R"re("([^"]*)"|(?<=[\[,])\s*(\p{L}[^\[\],"]*)(?=[,\]]))re")},
        {"chen", Pattern(R"re("([^"]*)")re")},
        {"chronology", Pattern(R"(^\[([^\]]+)\])")},
        {"creole", Pattern(R"(^[=*#]*\s+(.*)|(.+))")},
        {"ebnf", Pattern(R"("[^"]*"|'[^']*'|\(\*(.*?)\*\)|\?(.*?)\?)")},
        {"files", Pattern("^([^/<].*)")},
        {"nwdiag",
         Pattern(R"re(\bdescription\s*=\s*"([^"]*)"|\baddress\s*=\s*"([^"]*\P{ASCII}[^"]*)")re")},
        {"packetdiag", Pattern(R"(^[-\d*]+:?\s+([^\[]*))")},
        {"salt",
         Pattern(
             R"re(<<\w+(?:>>)?|\{(?:S[-I]?|T[-!+#]?|[-!+#/*^])?|^[.X]+$|^\++\s*|[\[(][X ]?[\])]|)re"
             R"re("([^"]*)"|\[([^\]]*)\]|((?:<[^<>]*>|[^|{}^"\[\s])(?:<[^<>]*>|[^|{}^])*+))re")},
        {"wire", Pattern(R"(>\s*\S+\s*:(.*))")}};
    static const std::map<std::string, Pattern> names{
        {"chen", Pattern(R"(^(?:(?:entity|relationship)\s+)?(\w+)\s*(?:$|[{:<]))")},
        {"nwdiag",
         Pattern(
             R"(^(?!group\b|nwdiag\b)(?:network\s+)?(\w+)\s*(?:$|[{;]|\[(?!.*description)|--))")},
        {"wire", Pattern(R"(^\*\s*(\w+))")}};
    const auto text = texts.find(type);
    const auto name = names.find(type);
    while (const auto line = next_own_line(scanner)) {
        if (name != names.end())
            scanner.mention(name->second.find(*line)[1]);
        if (text != texts.end())
            for (const Match& match : text->second.find_all(*line))
                scanner.draw(match.first_group());
    }
}

} // namespace figrender::plantuml
