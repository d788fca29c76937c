#include "producers/plantuml/reading/skeleton.hpp"

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <map>

namespace figrender::plantuml {
namespace {

void read_diagram(Scanner& scanner, const std::string& type) {
    static const std::map<std::string, void (*)(Scanner&)> readers{
        {"uml", read_uml},     {"mindmap", read_tree}, {"wbs", read_tree},
        {"gantt", read_gantt}, {"json", read_json},    {"yaml", read_yaml}};
    if (const auto reader = readers.find(type); reader != readers.end())
        reader->second(scanner);
    else if (!is_one_of(type, {"dot", "math", "latex", "ditaa"}))
        read_texts(scanner, type);
}

} // namespace

Skeleton read_skeleton(std::string_view source) {
    Scanner scanner(source, read_diagram);
    while (const auto type = scanner.next_diagram())
        read_diagram(scanner, *type);
    return std::move(scanner.skeleton());
}

} // namespace figrender::plantuml
