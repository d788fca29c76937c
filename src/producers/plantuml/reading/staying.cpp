#include "producers/plantuml/reading/staying.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

/// Whether the end of `before` lies under a condition on the language.
bool is_for_one_language(std::string_view before) {
    static const Pattern condition(R"((?im)^[ \t]*+!(?:(if)|endif).*)");
    std::vector<bool> open;
    for (const Match& match : condition.find_all(before))
        if (!match[1].empty())
            open.push_back(contains(match[0], "figrender_lang"));
        else if (!open.empty())
            open.pop_back();
    return std::ranges::count(open, true) > 0;
}

bool is_in_diagram_of_code(std::string_view before) {
    const std::string_view start = before.substr(std::min(before.rfind("@start"), before.size()));
    return start.starts_with("@startregex") || start.starts_with("@startfiles");
}

/// Anywhere else, one word is a name.
bool is_where_text_goes(std::string_view before, std::string_view after) {
    static const Pattern opens(R"((?:["'\[(,|]|\\n|<[^<>]*>|\$\w+|^\s*!define\s+\S+| : .*)\s*$)");
    static const Pattern is_key(R"(^"\s*:)");
    static const Pattern starts_rule(R"(^\s*=[^=>])"); // Of EBNF.
    return (opens.find(before) && !is_key.find(after)) ||
           (trim(before).empty() && starts_rule.find(after));
}

} // namespace

bool is_keyword(std::string_view word) {
    return is_one_of(to_lower(word), {"alt", "opt", "loop", "par", "break", "critical", "group",
                                      "else", "ref", "true", "false", "null"});
}

bool is_meant_to_stay(std::string_view source, std::string_view part) {
    constexpr std::size_t context = 200; // Of a line, which may hold a whole JSON file.
    const std::string_view before = source.substr(0, start_in(source, part));
    const std::string_view line = line_before(source, before.size());
    return is_in_diagram_of_code(before) ||
           (catalog::is_one_ascii_word(part) &&
            !is_where_text_goes(line.substr(line.size() - std::min(line.size(), context)),
                                source.substr(end_in(source, part), context))) ||
           is_for_one_language(before);
}

} // namespace figrender::plantuml
