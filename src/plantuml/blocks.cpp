#include "plantuml/blocks.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

namespace figrender::plantuml {
namespace {

/// PlantUML lets a block sit in a comment of some other language: ` * @startuml`, `# @startuml`.
bool is_directive(std::string_view line, std::string_view word) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if ((line[i] == '@' || line[i] == '\\') && line.substr(i + 1).starts_with(word))
            return true;
        if (is_ascii_letter(line[i]) || is_ascii_digit(line[i]) ||
            contains("_~'", line.substr(i, 1)))
            return false;
    }
    return false;
}

} // namespace

bool has_blocks(std::string_view source, const std::string& path) {
    const auto reject_unclosed = [&](int line) {
        throw InputError({path, line}, "this diagram has no @end line",
                         "close it with @enduml, or the @end… that matches its @start…");
    };
    bool found = false;
    bool in_comment = false;
    std::string_view prefix;
    int open_line = 0;
    int number = 0;
    for (const std::string_view whole : split(source, '\n')) {
        ++number;
        const std::string_view line =
            trim(whole.substr(whole.starts_with(prefix) ? prefix.size() : 0));
        if (in_comment || line.starts_with("/'")) {
            in_comment = !contains(line.substr(in_comment ? 0 : 2), "'/");
        } else if (open_line == 0 && is_directive(line, "start")) {
            found = true;
            open_line = number;
            prefix = whole.substr(0, whole.find_first_of("@\\"));
        } else if (line.starts_with("@start")) {
            reject_unclosed(open_line);
        } else if (line.starts_with("@end") || (open_line != 0 && line.starts_with("\\end"))) {
            if (open_line == 0)
                throw InputError(
                    {path, number}, "this @end line has no @start line",
                    "begin the diagram with @startuml, in lower case on a line of its own");
            open_line = 0;
            prefix = {};
        }
    }
    if (open_line != 0)
        reject_unclosed(open_line);
    return found;
}

} // namespace figrender::plantuml
