// Calls of procedures, as in C4: `Rel_D(user, shop, "Buys from")`.

#include "base/strings.hpp"
#include "syntax/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::syntax {
namespace {

/// Which of a call's arguments are texts, by their positions.
struct TextArguments {
    std::size_t first = 0;
    std::size_t count = 0;

    bool holds(std::size_t index) const { return index >= first && index < first + count; }
};

/// Nothing unless `macro` is one of C4's. Sprites, tags and links follow their texts.
std::optional<TextArguments> c4_text_arguments(std::string_view macro) {
    static const std::pair<Pattern, TextArguments> signatures[] = {
        {Pattern("^RelIndex"), {3, 3}},
        {Pattern("^(?:Bi)?Rel(?:_Back)?$"), {2, 3}},
        {Pattern(R"(^\w+_Boundary$)"), {1, 1}},
        {Pattern("^(?:Person|System(?:Db|Queue)?|Boundary)(?:_Ext)?$"), {1, 2}},
        {Pattern("^(?:(?:Container|Component)(?:Db|Queue)?(?:_Ext)?|(?:Deployment_)?Node)$"),
         {1, 3}},
        {Pattern("^(?:AddProperty|SetPropertyHeader)$"), {0, 4}}};
    for (const auto& [name, texts] : signatures)
        if (name.find(macro))
            return texts;
    return std::nullopt;
}

/// Of an argument of a procedure that is not known. One word may be an alias or a keyword.
Role role_of_string(std::string_view text, bool may_be_identifier) {
    static const Pattern not_prose(R"(^(?:#\w+|\w+://\S*|[$<].*)$)");
    static const Pattern word("^[!-~]*$");
    return not_prose.find(text) || (may_be_identifier && word.find(text)) ? Role::detail
                                                                          : Role::label;
}

/// Other calls use a tag by its name. C4's legend shows that, unless it is given a text.
bool read_tag(Scanner& scanner, std::string_view line) {
    static const Pattern tag(R"re(^Add\w+Tag\s*\(\s*(?:"([^"]*)"|[^,]*)(.*))re");
    static const Pattern text(R"re(\$(?:legendText|techn|type)\s*=\s*"([^"]*)")re");
    static const Pattern legend(R"(^SHOW_\w*LEGEND\()");
    static const Pattern long_positional(R"re(^(?:\s*,(?!\s*\$\w+\s*=)[^,]*+){4})re");
    const Match match = tag.find(line);
    if (!match || long_positional.find(match[2]))
        return false;
    if (!contains(match[2], "$legendText") && scanner.has_line_ahead(legend))
        scanner.draw(match[1], Role::tag);
    for (const Match& each : text.find_all(match[2]))
        scanner.draw(each[1]);
    return true;
}

} // namespace

bool read_macro(Scanner& scanner, std::string_view line) {
    static const Pattern call(
        R"(^((\$?[A-Za-z]\w*?)(?:_(?:[UDLR]|Up|Down|Left|Right|Neighbor))?)\s*\((.*)\)\s*(\{)?$)");
    static const Pattern styling(
        R"(^(?:[A-Z0-9_]+$|Lay(?:_|$)|Add\w+Tag$|Update\w+(?:Style|Title)$|Set[A-Z]))");
    static const Pattern argument(
        R"((?:^|,)\s*(?:\$(\w+)\s*=\s*)?((?:"[^"]*"|\([^()]*\)|[^,])*+))");
    static const Pattern alias(R"(^[\w.]+$)");
    static const Pattern string(R"re(^"([^"]*)"$)re");
    static const Pattern phrase(R"(^\p{L}[\p{L}\d]*+(?: [\p{L}\d]++)+$)");
    const Match match = call.find(line);
    if (!match || read_tag(scanner, line))
        return false;
    const std::string_view macro = match[2];
    const bool is_styling(styling.find(macro));
    const auto known = c4_text_arguments(macro);
    const std::size_t most_aliases = contains(macro, "Rel") ? 2 : 1;

    std::vector<std::string> names;
    for (std::size_t index = 0; const Match& each : argument.find_all(match[3])) {
        const std::string_view value = trim(each[2]);
        const Match quoted = string.find(value);
        if (each[1].empty() && alias.find(value) && names.size() < most_aliases)
            names.emplace_back(value);
        const bool is_text =
            each[1].empty() ? known && known->holds(index)
                            : is_one_of(each[1], {"label", "descr", "techn", "type", "legendText"});
        if (is_text && quoted)
            scanner.draw(quoted[1]);
        else if (is_text && !contains(value, "\""))
            scanner.draw(value, Role::bare_label);
        else if (!known && each[1].empty() && index >= most_aliases && phrase.find(value))
            scanner.draw(value);
        else if (!known && each[1].empty() && !(is_styling && index == 0 && contains(macro, "Tag")))
            scanner.draw(quoted[1], role_of_string(quoted[1], is_styling || index < most_aliases ||
                                                                  scanner.has_defined(match[1])));
        index +=
            each[1].empty() ? 1 : 0; // One that is named may come first, and takes no position.
    }
    if (is_styling)
        return false;
    scanner.add(fmt::format("`{}`", macro), std::move(names));
    if (!match[4].empty())
        scanner.open_block();
    return true;
}

} // namespace figrender::syntax
