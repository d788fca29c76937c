#include "syntax/skeleton.hpp"

#include "base/strings.hpp"
#include "syntax/readers.hpp"

#include <map>

namespace figrender::syntax {

Skeleton read_skeleton(std::string_view source) {
    static const std::map<std::string, void (*)(Scanner&)> readers{
        {"uml", read_uml},     {"mindmap", read_tree}, {"wbs", read_tree},
        {"gantt", read_gantt}, {"json", read_json},    {"yaml", read_yaml}};
    static const Pattern quoted(R"re("([^"]*)")re");
    static const Pattern nothing("(?!)");
    static const std::map<std::string, Pattern> texts{
        {"board", Pattern(R"(^\+*(.*))")},
        {"bpm", Pattern("^:(.*);$")},
        {"chart", quoted},
        {"chen", quoted},
        {"chronology", Pattern(R"(^\[([^\]]+)\])")},
        {"creole", Pattern(R"(^[=*#]*\s+(.*)|(.+))")},
        {"ebnf", Pattern(R"("[^"]*"|'[^']*'|\(\*(.*?)\*\)|\?(.*?)\?)")},
        {"files", Pattern("^([^/<].*)")},
        {"nwdiag", Pattern(R"re(\bdescription\s*=\s*"([^"]*)")re")},
        {"packetdiag", Pattern(R"(^[-\d*]+:?\s+([^\[]*))")},
        {"salt",
         Pattern(
             R"re(<<\w+(?:>>)?|\{(?:S[-I]?|T[-!+#]?|[-!+#/*^])?|^[.X]+$|^\++\s|[\[(][X ]?[\])]|)re"
             R"re("([^"]*)"|\[([^\]]*)\]|((?:<[^<>]*>|[^|{}^"\[\s])(?:<[^<>]*>|[^|{}^])*+))re")},
        {"wire", Pattern(R"(>\s*\S+\s*:(.*))")}};
    Scanner scanner(source);
    while (const auto type = scanner.next_diagram()) {
        if (const auto reader = readers.find(*type); reader != readers.end())
            reader->second(scanner);
        else if (!is_one_of(*type, {"dot", "math", "latex", "ditaa"}))
            read_texts(scanner, texts.contains(*type) ? texts.at(*type) : nothing);
    }
    return std::move(scanner.skeleton());
}

} // namespace figrender::syntax
