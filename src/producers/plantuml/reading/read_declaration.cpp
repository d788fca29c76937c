// Participants, classes, components, states and the like, with their bodies.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::plantuml {
namespace {

constexpr std::string_view keywords_with_members =
    "abstract class|abstract|annotation|class|dataclass|entity|enum|exception|interface|map|"
    "metaclass|object|protocol|record|stereotype|struct";
constexpr std::string_view other_keywords =
    "action|actor|agent|analog|archimate|artifact|binary|boundary|card|circle|clock|cloud|"
    "collections|component|concise|control|database|diamond|domain|file|folder|frame|hexagon|json|"
    "label|namespace|network|node|package|participant|person|port|portin|portout|process|queue|"
    "rectangle|requirement|robust|stack|state|storage|usecase";

struct Declaration {
    std::string keyword;
    std::string_view name;  ///< What arrows call it.
    std::string_view shown; ///< What readers see.
    std::string_view rest;
    Role role = Role::label; ///< Of `shown`.
};

std::string keyword_of_brackets(std::string_view name) {
    return name.starts_with('[')   ? "component"
           : name.starts_with('(') ? "usecase"
           : name.starts_with(':') ? "actor"
                                   : "";
}

std::optional<Declaration> parse_declaration(std::string_view line) {
    // `create actor #red "A buyer" <<person>> as buyer order 2`: its keyword, two names and the
    // rest.
    static const Pattern declaration(fmt::format(
        R"((?i)^(?:create\s+|[-+#~])?(?:({0}|{1}|\(\))/?(?:\s+#\w+)?(?:\s+|(?=["{{])|$))?)"
        R"((?:({2}|{3})(?:\s*<<.*?>>)?(?:\s*\bas\s+({2}|{3}))??)?((?!\s*\bas\s+(?:[^"]|".*")).*)$)",
        keywords_with_members, other_keywords, plain_name_syntax, bracketed_name_syntax));
    const Match match = declaration.find(line);
    std::string keyword = match[1] == "()" ? "interface" : to_lower(match[1]);
    if (keyword.empty())
        keyword = keyword_of_brackets(match[2]);
    if (keyword.empty() && match[3].empty())
        return std::nullopt;

    // Either side of `as` may be the alias: it is the one without quotes or brackets.
    std::string_view shown = match[2];
    std::string_view name = match[3].empty() ? shown : match[3];
    if (!shown.starts_with('"') && bare_name(name) != name &&
        (bare_name(shown) == shown || name.starts_with('"')))
        std::swap(shown, name);
    // The brackets of `database [Orders] as db {` hold only one word, so more need quotes instead.
    if (shown.starts_with('[') && !match[3].empty() && match[4].ends_with('{'))
        return Declaration{keyword, bare_name(name), shown, match[4], Role::bare_label};
    const bool is_bare = bare_name(shown) == shown;
    Role role = is_bare ? Role::bare_label : Role::label;
    if (match[3].empty())
        role = is_bare ? Role::bare_name : Role::name;
    return Declaration{keyword, bare_name(name), bare_name(shown), match[4], role};
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
}

/// Reads what the declaration's line opens, if anything. Returns whether it did.
bool read_body(Scanner& scanner, const Declaration& declaration) {
    static const Pattern open_quote(R"(^\s+as\s+"([^"]*)$)");
    static const Pattern closing_quote(R"("$)");
    static const Pattern closing_bracket(R"((?<!\])\]$)");
    const bool brace_follows = scanner.peek_line() == "{";
    if (brace_follows)
        scanner.next_line();

    if (declaration.keyword == "json") {
        read_json_body(scanner);
    } else if (brace_follows || declaration.rest.ends_with('{')) {
        if (has_members(declaration.keyword))
            read_members(scanner, std::string(declaration.name));
        else
            scanner.open_block();
    } else if (declaration.rest.ends_with('[')) {
        scanner.draw_until(closing_bracket);
    } else if (const Match quote = open_quote.find(declaration.rest)) {
        scanner.draw_block_line(quote[1]);
        scanner.draw_until(closing_quote);
    } else {
        return false;
    }
    return true;
}

/// `extends A, B implements C` draws an arrow to each.
void read_supertypes(Scanner& scanner, const Declaration& declaration) {
    static const Pattern clause(
        R"(\b(extends|implements)\s+([\w$.]++(?:\s*,\s*[\w$.]++)*+)(?![^<]*>(?!>)))");
    for (const Match& match : clause.find_all(declaration.rest))
        for (const std::string_view supertype : words(match[2], ", \t")) {
            scanner.add("arrow", {std::string(declaration.name), std::string(supertype)},
                        match[1] == "extends" ? "-|>" : ".|>");
            scanner.mention(supertype);
        }
}

} // namespace

bool read_declaration(Scanner& scanner, std::string_view line) {
    static const Pattern description(
        fmt::format(R"(^(?:\s|<<.*?>>|{}|{}|#[^\s:;]*|;[^\s:;]*|(?<=:)[^\s:;]+)*+:(.*))",
                    link_syntax, colour_part_syntax));
    static const Pattern generic("^<([^<>]+)>");
    static const Pattern nameless_state("<<(?:choice|fork|join|start|end)>>");
    const auto declaration = parse_declaration(line);
    if (!declaration)
        return false;
    const std::size_t index = scanner.skeleton().statements.size();
    scanner.add("declaration", {},
                declaration->keyword == "abstract" ? "abstract class" : declaration->keyword);
    if (!declaration->name.empty())
        scanner.skeleton().statements[index].names = {std::string(declaration->name)};
    const bool shows_its_body =
        declaration->rest.ends_with('[') || trim(declaration->rest).starts_with("as ");
    const bool hides_its_name =
        shows_its_body || (declaration->keyword == "state" && nameless_state.find(line));
    if (declaration->name != declaration->shown || hides_its_name)
        scanner.skeleton().aliases.emplace_back(declaration->name);
    if (!hides_its_name)
        scanner.draw(declaration->shown, declaration->role);
    if (declaration->role == Role::bare_name)
        scanner.mention(declaration->shown);
    scanner.mention(generic.find(declaration->rest)[1]);
    scanner.draw(description.find(declaration->rest)[1]);

    const bool has_body = read_body(scanner, *declaration);
    // These are the kinds that an arrow creates when it names something undeclared.
    scanner.skeleton().statements[index].only_translates =
        !has_body && is_ascii(declaration->name) != is_ascii(declaration->shown) &&
        is_one_of(declaration->keyword,
                  {"", "participant", "state", "class", "component", "usecase"});
    read_supertypes(scanner, *declaration);
    return true;
}

bool has_members(std::string_view keyword) {
    static const Pattern keywords(fmt::format("^(?:{})$", keywords_with_members));
    return static_cast<bool>(keywords.find(keyword));
}

void read_members(Scanner& scanner, const std::string& owner) {
    scanner.open_block();
    for (auto line = scanner.next_line(); line && line != "}"; line = scanner.next_line())
        if (!line->starts_with('!'))
            read_member(scanner, owner, *line);
    scanner.close_block();
}

void read_member(Scanner& scanner, const std::string& owner, std::string_view text) {
    static const Pattern separator(R"(^(--|\.\.|==|__)(?:.*\1|[-.=_]*)$)");
    // The identifier in `+ {static} int size()` and in `size : int`. Prose has none: `Note: slow`.
    static const Pattern identifier(
        R"(^(?:[-+#~*\s]|\{\w+\}|</?[a-z][^<>]*>)*+(?:[A-Za-z][!-'*-9;-~]*+\s+)??)"
        R"((?![A-Z]\w*\s*[:=])([A-Za-z_][A-Za-z0-9_]*+)(?:</[a-z]+>)*(?:\(|\s*[:=](?!>)|$))");
    if (separator.find(text)) {
        scanner.add("separator", {owner});
    } else {
        Statement& member = scanner.add("member", {owner});
        member.detail = identifier.find(text)[1];
        member.is_detail_a_name = true;
    }
    // `-- title --`; or `+ {static} text`, where a map adds `=> value` or `*-> other`.
    static const Pattern parts(
        R"(^(?:(--|\.\.|==|__)(.*)\1$|(?:\{\w+\}\s*|([-+#~*])(?!\3)\s*)*+(.*?)(?:\s*=>(.*)|\s*\*-+>.*)?$))");
    const Match match = parts.find(text);
    scanner.draw(match[2]);
    if (!separator.find(text)) {
        scanner.draw(match[4], Role::member);
        scanner.draw(match[5], Role::member);
    }
}

} // namespace figrender::plantuml
