// Calls of procedures, as in C4: `Rel_D(user, shop, "Buys from")`.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <algorithm>

namespace figrender::plantuml {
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

/// An argument of a macro that is not C4's. One word may be an alias, a keyword or an element.
void read_unknown_argument(Scanner& scanner, std::string_view value, bool may_be_alias,
                           bool may_be_keyword, bool names_element) {
    static const Pattern string(R"re(^"([^"]*)"$)re");
    static const Pattern phrase(R"(^\p{L}[\p{L}\d]*+(?: [\p{L}\d]++)+$)");
    static const Pattern not_prose(R"(^(?:#\w+|\w+://\S*|[$<].*)$)");
    static const Pattern ascii("^[!-~]*$");
    static const Pattern word(R"(^\w+$)");
    const std::string_view text = string.find(value)[1];
    if (text.empty() && !may_be_alias && phrase.find(value))
        scanner.draw(value);
    else if (text.empty() && word.find(value) && !(may_be_alias && ascii.find(value)))
        scanner.mention(value);
    else if (names_element && word.find(text))
        scanner.mention(text);
    else if (not_prose.find(text) || ((may_be_alias || may_be_keyword) && ascii.find(text)))
        scanner.draw(text, Role::detail);
    else
        scanner.draw(text, word.find(text) ? Role::argument : Role::label);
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
    const Match match = call.find(line);
    if (!match || read_tag(scanner, line))
        return false;
    const std::string_view macro = match[2];
    const Macro* const defined = scanner.macro(match[1]);
    const bool has_body = defined && defined->opens_members && !match[4].empty();
    const bool is_styling = !has_body && styling.find(macro);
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
        else if (!known && each[1].empty() && (index > 0 || !macro.ends_with("Tag")))
            read_unknown_argument(scanner, value, index < most_aliases, is_styling || defined,
                                  defined && defined->naming_parameters.contains(index));
        index +=
            each[1].empty() ? 1 : 0; // One that is named may come first, and takes no position.
    }
    if (is_styling)
        return false;
    const std::string owner = names.empty() ? "" : names.front();
    scanner.add_keyword(macro, std::move(names));
    if (has_body)
        read_members(scanner, owner);
    else if (!match[4].empty())
        scanner.open_block();
    return true;
}

} // namespace figrender::plantuml
