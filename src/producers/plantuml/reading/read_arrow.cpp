// Messages, relations and transitions: `A "1" o-[#red]down-> "*" B : label`.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::plantuml {
namespace {

enum ArrowPart { from = 1, from_label, tail, shaft, head, to_label, to, modifiers, label };

/// Its groups are the ArrowParts.
std::string arrow_syntax() {
    // A name, a history state, a `===bar===`, or the `[`, `]` or `?` of a message from outside.
    const std::string end = fmt::format(R"(((?:{})(?:\[H\*?\])?|{}|={{2,}}\w+={{2,}}|[\[\]?]))",
                                        plain_name_syntax, bracketed_name_syntax);
    const std::string style = R"((?:\[[^\[\]]*\](?=[-.=~>\\/a-z]))?)";
    const std::string direction = R"((?:left|right|up|down|le?|ri?|u|do?|\(?0\)?))";
    const std::string line =
        "([-.=~]++" + style + "(?:" + direction + style + "(?=[-.=~]))?[-.=~]*+)";
    const std::string left_head = R"(([<|*ox+#^}\\/)0]{0,3}))";
    // The `o` of `a ->order` is not a head.
    const std::string right_head = R"(((?:[>|*+#^{\\/]|[ox0(](?=[\s|{?\]]))*+))";
    const std::string multiplicity = R"re(\s*(?:"([^"]*)"\s*)?)re";
    const std::string anchors = R"((?:&\s*|\{\w+\}\s*)*)";
    const std::string after = fmt::format(R"((\s*(?=[-+*!#<&\[]|as\s)(?:"[^"]*"|{}|{}|[^:])*+)?)",
                                          colour_part_syntax, link_syntax);
    return '^' + anchors + end + multiplicity + left_head + line + right_head + multiplicity + end +
           after + R"(\s*(?::(.*))?$)";
}

/// A line that holds some sign of an arrow, up to its first colon.
std::string rare_arrow_syntax() {
    const std::string not_a_call = R"((?!\$?\w+\())";
    const std::string sign = join({R"([-.=~_]\s*>)", // a ->(10) b
                                   R"(<\s*[-.=~])",  // a <~RIGHT~ b
                                   R"(--|\.\.)",     // a --_ b
                                   R"(~\w+~)",       // a ~left~ b
                                   R"(\s-\S*-\s)"},  // a -right(0- b
                                  "|");
    return '^' + not_a_call + "(?:constraint on links|[^:]*?(?:" + sign + "))[^:]*:";
}

/// A left-hand arrowhead as it would be written on the right.
std::string mirrored(std::string_view head) {
    std::string mirror(head.rbegin(), head.rend());
    for (char& mark : mirror)
        if (const std::size_t at = std::string_view("<})\\/").find(mark); at != std::string::npos)
            mark = ">{(/\\"[at];
    return mirror;
}

/// "dashed" or "solid" if this could be a message, in which alone the length means something.
std::string message_line(std::string_view shaft) {
    static const Pattern message(R"(^(-+)(?:\[[^\]]*\])?(-*)$)");
    const Match match = message.find(shaft);
    if (!match)
        return {};
    return match[1].size() + match[2].size() > 1 ? "dashed" : "solid";
}

/// `(A, B)` is the arrow between two classes if both are known, and otherwise a use case.
bool is_association(const Skeleton& skeleton, std::string_view end) {
    const auto names = split(bare_name(end), ',');
    return end.starts_with('(') && names.size() == 2 &&
           std::ranges::all_of(names, [&](std::string_view name) {
               return std::ranges::any_of(skeleton.statements, [&](const Statement& statement) {
                   return std::ranges::count(statement.names, bare_name(trim(name))) > 0;
               });
           });
}

void draw_end(Scanner& scanner, std::string_view end) {
    if (!is_association(scanner.skeleton(), end))
        scanner.draw_element(end);
}

} // namespace

bool read_arrow(Scanner& scanner, std::string_view line) {
    static const Pattern arrow(arrow_syntax());
    static const Pattern dots(R"(^(?:\[[^\]]*\]|[^.\[])*+\.)");
    const Match match = arrow.find(line);
    if (!match)
        return false;

    // `B <-- A` is `A --> B`.
    std::vector<std::string> names{std::string(bare_name(match[from])),
                                   std::string(bare_name(match[to]))};
    std::string first_head = mirrored(match[tail]);
    std::string second_head(match[head]);
    if (first_head > second_head) {
        std::swap(first_head, second_head);
        std::swap(names[0], names[1]);
    }
    const std::string_view stroke = contains(match[shaft], "hidden") ? " "
                                    : dots.find(match[shaft])        ? "."
                                                                     : "-";
    Statement& statement =
        scanner.add("arrow", std::move(names), first_head + std::string(stroke) + second_head);
    statement.is_symmetric = first_head == second_head;
    const bool joins_participants =
        !contains("([:", match[from].substr(0, 1)) || match[from] == "[";
    if (joins_participants && contains(second_head, ">") && !contains(second_head, "|"))
        statement.detail = message_line(match[shaft]);

    draw_end(scanner, match[from]);
    draw_end(scanner, match[to]);
    if (trim(match[modifiers]).starts_with("as"))
        scanner.draw_quoted_strings(match[modifiers]);
    for (const ArrowPart part : {from_label, to_label, label})
        scanner.draw(match[part]);
    return true;
}

/// PlantUML has many more heads, ends and shafts, such as `A ->(10) B` and `a -0)- b`. Their shape
/// is not read, but a label follows the first colon that is not inside anything.
bool read_label_of_rare_arrow(Scanner& scanner, std::string_view line) {
    static const Pattern enclosed(
        fmt::format(R"("[^"]*"|{}|\[[^\[\]]*\]|<<\w.*?>>|::|{})", link_syntax, colour_part_syntax));
    static const Pattern arrow(rare_arrow_syntax());
    static const Pattern outer_name(fmt::format(R"(^(?:{0}|{1})|(?<=\s)(?:{0}|{1})$)",
                                                plain_name_syntax, bracketed_name_syntax));
    if (!contains(line, ":"))
        return false;
    const std::string outside = enclosed.blank_in(line);
    const Match match = arrow.find(outside);
    if (!match)
        return false;
    for (const Match& name : outer_name.find_all(trim(line.substr(0, match[0].size() - 1))))
        draw_end(scanner, name[0]);
    scanner.draw(line.substr(match[0].size()));
    return true;
}

} // namespace figrender::plantuml
