// The older syntax of activity diagrams: `(*) --> [guard] "An action" as a`.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

namespace figrender::plantuml {
namespace {

/// One whose quotes close on a later line. Returns its alias, or else its text.
std::string read_long_action(Scanner& scanner, std::string_view first_line) {
    static const Pattern closing_quote(R"("(?:\s+as\s+([\w.]+).*|\s*[#<].*)?$)");
    const std::size_t start = scanner.position();
    scanner.draw_block_line(first_line);
    scanner.draw_until(closing_quote);
    std::string name(first_line);
    for (const std::string_view line : scanner.lines_since(start))
        name += line;
    const std::string alias(closing_quote.find(name)[1]);
    if (alias.empty())
        return name;
    return scanner.skeleton().aliases.emplace_back(alias);
}

/// Reads what an arrow leads to, and returns the name that other arrows know it by.
std::string read_target(Scanner& scanner, std::string_view text) {
    static const Pattern condition(
        R"re((?i)^if\b\s*(?:"([^"]*)"(?:\s+as\s+(\w+))?(?:\s*<<.*>>)?|(.*?))\s*(?:then)?$)re");
    static const Pattern action(R"re(^"([^"]*)"(?:\s+as\s+([\w.]+))?)re");
    static const Pattern bare(R"(^(?:\(\*\w*\)|=+[^=]*=+|[\w.]+))");
    Match match = condition.find(text);
    const bool is_condition(match);
    if (is_condition)
        scanner.draw(match[3]);
    else
        match = action.find(text);
    if (match) {
        const std::string_view alias = match[2];
        scanner.draw(match[1], is_condition || !alias.empty() ? Role::label : Role::name);
        if (!alias.empty())
            return scanner.skeleton().aliases.emplace_back(alias);
        return is_condition ? "" : std::string(trim(match[1]));
    }
    if (!text.starts_with('"')) {
        scanner.mention(bare.find(text)[0]);
        return std::string(trim(bare.find(text)[0], "= "));
    }
    return read_long_action(scanner, text.substr(1));
}

} // namespace

bool read_old_activity(Scanner& scanner, std::string_view line) {
    static const Pattern arrow(
        R"re(^("[^"]*"|=+[^=]*=+|\(\*\w*\)|[\w.]*)\s*(?:#\w+\s*|<<.*?>>\s*|\[\[.*?\]\]\s*)*)re"
        R"re([-.]+(?:\[[^\]]*\])?[a-z*]*(?:\[[^\]]*\])?[-.]*>\s*(?:\[(?!\[)([^\]]*)\]\s*)?(.*))re");
    static const Pattern partition(R"re((?i)^partition\s+(?:"([^"]*)"|(\w+))?)re");
    static const Pattern in_partition(R"re(\sin\s+"([^"]*)"$)re");
    if (const Match match = arrow.find(line)) {
        const std::size_t index = scanner.skeleton().statements.size();
        scanner.add("arrow");
        std::vector<std::string> names{read_target(scanner, match[1])};
        scanner.draw(match[2]);
        names.push_back(read_target(scanner, match[3]));
        scanner.draw(in_partition.find(match[3])[1], Role::name);
        std::erase(names, "");
        scanner.skeleton().statements[index].names = std::move(names);
    } else if (to_lower(line).starts_with("if ")) {
        scanner.add("branch");
        read_target(scanner, line);
    } else if (const Match block = partition.find(line)) {
        scanner.add("block", {}, "partition");
        scanner.draw(block[1], Role::name);
        scanner.mention(block[2]);
    } else {
        return false;
    }
    return true;
}

} // namespace figrender::plantuml
