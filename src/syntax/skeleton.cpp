#include "syntax/skeleton.hpp"

#include "syntax/readers.hpp"

#include <map>

namespace figrender::syntax {

Skeleton read_skeleton(std::string_view source) {
    static const std::map<std::string, void (*)(Scanner&)> readers{
        {"uml", read_uml},     {"mindmap", read_tree}, {"wbs", read_tree},
        {"gantt", read_gantt}, {"json", read_json},    {"yaml", read_yaml}};
    Scanner scanner(source);
    while (const auto type = scanner.next_diagram())
        if (const auto reader = readers.find(*type); reader != readers.end())
            reader->second(scanner);
    return std::move(scanner.skeleton());
}

} // namespace figrender::syntax
