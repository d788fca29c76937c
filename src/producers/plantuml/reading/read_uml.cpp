// `@startuml`, which holds a dozen types of diagram and does not say which.

#include "base/strings.hpp"
#include "producers/plantuml/reading/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace figrender::plantuml {
namespace {

class UmlReader {
public:
    explicit UmlReader(Scanner& scanner)
        : scanner_(scanner), first_statement_(scanner.skeleton().statements.size()) {}

    void read() {
        static const Pattern sign_of_state(R"(^state\s|\[\*\])");
        static const Pattern hiding(R"((?i)^hide\b.*\bstereotypes?$)");
        static const Pattern sign_of_old_activity(R"(^\(\*(?:top)?\)\s*[-.]|>\s*\(\*\)$)");
        is_old_activity_ = scanner_.has_line_ahead(sign_of_old_activity);
        is_state_diagram_ = scanner_.has_line_ahead(sign_of_state);
        const bool hides_stereotypes = scanner_.has_line_ahead(hiding);
        while (const auto line = scanner_.next_line())
            read_line(*line);
        if (!is_sequence())
            for (Statement& statement : statements())
                if (statement.kind == "arrow")
                    statement.detail.clear();
        if (!hides_stereotypes)
            for (const std::string_view stereotype : stereotypes_)
                scanner_.draw(stereotype, Role::stereotype);
    }

private:
    void read_line(std::string_view line) {
        const bool is_known =
            read_setting(scanner_, line) || read_note(scanner_, line) ||
            (is_old_activity_ && read_old_activity(scanner_, line)) || read_action(line) ||
            read_arrow(scanner_, line) || read_short_arrow(line) || read_end(line) ||
            read_flow(line) || read_block(line) || read_divider(line) || read_timing(line) ||
            read_numbering(line) || read_label_of_rare_arrow(scanner_, line) ||
            read_element(line) || read_macro(scanner_, line) || read_description(line);
        if (!is_known && line.ends_with('{'))
            scanner_.open_invisible_block();
    }

    /// `:text;`, which may span lines. In a use case diagram `:text:` is an actor.
    bool read_action(std::string_view line) {
        static const Pattern action(
            R"((?i)^(?:(repeat|backward)\s*|\*+\s*)?(?:#[^\s:]+\s*)?:(?!\(\S\)$)(.*))");
        static const Pattern actor(R"(^:[^:]+:/?\s*(?:$|as\s|[-.<#"^*+]|[ox][-.]))");
        static const Pattern end(R"(;\s*(?:<<.*>>\s*|#\w+\s*|\((.*)\))*$)");
        const Match match = action.find(line);
        const Match ending = end.find(match[2]);
        if (!match || (!ending && !is_activity_ && actor.find(line)))
            return false;
        is_activity_ = true;
        if (to_lower(match[1]) == "repeat")
            open("repeat");
        scanner_.add("action");
        if (ending) {
            scanner_.draw(match[2].substr(0, start_in(match[2], ending[0])));
            scanner_.draw(ending[1]);
        } else {
            scanner_.draw_block_line(match[2]);
            scanner_.draw_until(end);
        }
        return true;
    }

    /// `-> a : text`, a message from nowhere.
    bool read_short_arrow(std::string_view line) {
        static const Pattern arrow(R"(^<*-+>*\s*(\w+)\s*(?::(.*))?$)");
        const Match match = arrow.find(line);
        if (!match || is_activity_ || line.ends_with(';'))
            return false;
        scanner_.add("arrow", {std::string(match[1])}).detail = "solid";
        scanner_.mention(match[1]);
        scanner_.draw(match[2]);
        return true;
    }

    bool read_end(std::string_view line) {
        static const Pattern end(
            R"((?i)^(?:\}|end\s*(?:if|while|switch|fork|merge|split|group|box|alt|opt|loop|par|)"
            R"(break|critical)\b|repeat\s*while\b|(end)(?:\s.*)?$))");
        const Match match = end.find(line);
        if (!match)
            return false;
        if (is_activity_ && !match[1].empty())
            scanner_.add_keyword("end");
        else
            scanner_.close_block();
        draw_conditions(line);
        return true;
    }

    /// The rest of an activity diagram: lanes, conditions, loops and their arrows.
    bool read_flow(std::string_view line) {
        static const Pattern lane(R"(^\|(?:#[^|]+\|)?([^|]+)\|(.*))");
        static const Pattern branch(
            R"((?i)^(?:\(.*\)\s*)?(else\s*if|case|(?:fork|split)\s+again)\b)");
        static const Pattern opening(R"((?i)^(?:(if|while|switch)\s*[("]|(repeat|fork|split);?$))");
        static const Pattern point(
            R"((?i)^(start|stop|kill|detach|break|goto(?=\s))(?:(?<=goto).*|;?)$)");
        static const Pattern connector(R"(^\(\S\)$)");
        static const Pattern onward(R"(^-+(?:\[[^\]]*\]|[a-z]+)?-*>\s*(.*?);?$)");
        if (const Match match = lane.find(line)) {
            scanner_.add("lane", {std::string(trim(match[1]))});
            if (match[2].empty()) {
                scanner_.draw(match[1], Role::name);
            } else {
                scanner_.skeleton().aliases.emplace_back(trim(match[1]));
                scanner_.draw(match[2]);
            }
        } else if (is_activity_ && connector.find(line)) {
            scanner_.add("connector");
        } else if (branch.find(line)) {
            scanner_.add("branch");
            draw_conditions(line);
        } else if (const Match block = opening.find(line)) {
            open(to_lower(block.first_group()));
            draw_conditions(line);
        } else if (const std::string word = to_lower(point.find(line)[1]);
                   !word.empty() && (is_activity_ || word != "break")) {
            scanner_.add_keyword(word);
        } else if (const Match arrow = onward.find(line)) {
            scanner_.add("arrow");
            scanner_.draw(arrow[1]);
        } else {
            return false;
        }
        is_activity_ = true;
        return true;
    }

    bool read_block(std::string_view line) {
        static const Pattern block(
            R"((?i)^(?:&\s*)?(alt|opt|loop|par2?|break|critical|group|box|partition|else|also|)"
            R"(return|newpage)\b(?!\s+:\s)(?:\s*#\w+)*(.*?)(?:\s#\w+)?\s*\{?$)");
        static const Pattern with_guard(R"(^([^\[]*)\[(?!\[)(.*)\]$)");
        static const Pattern before_style(R"((.*?)(?:\s*<<[^<>]*>>|(?:\s+|(?<="))#\w+)*$)");
        const Match match = block.find(line);
        const std::string keyword = to_lower(match[1]);
        if (!match)
            return false;
        if (keyword == "newpage")
            ++scanner_.skeleton().pages;
        if (keyword == "else" || keyword == "also")
            scanner_.add("branch");
        else if (keyword == "return" || keyword == "newpage")
            scanner_.add_keyword(keyword);
        else
            open(keyword);
        if (keyword == "else" && is_activity_)
            draw_conditions(line);
        else if (const Match guarded = with_guard.find(match[2]); guarded && keyword == "group")
            for (const std::size_t part : {1, 2})
                scanner_.draw(guarded[part]);
        else if (keyword == "box" || is_activity_)
            scanner_.draw(bare_name(before_style.find(trim(match[2]))[1]));
        else
            scanner_.draw(bare_name(trim(match[2])));
        return true;
    }

    /// `== phase ==`, `... later ...`, and the `--` between the regions of a state.
    bool read_divider(std::string_view line) {
        static const Pattern divider(R"(^(?:==(.*)==|\.\.\.(?:(.*)\.\.\.)?|--+|\|\|)$)");
        const Match match = divider.find(line);
        if (!match)
            return false;
        scanner_.add("divider");
        scanner_.draw(match.first_group());
        return true;
    }

    bool read_timing(std::string_view line) {
        static const Pattern instant(R"(^@(?:([-+]?\d\S*)|:\S+$))");
        static const Pattern change(
            fmt::format(R"(^([-+]?[\w.:]+)\s+is\s+("[^"]*"|[^#:]*)(?:{}|[^:])*+(?::(.*))?)",
                        colour_part_syntax));
        static const Pattern highlight(fmt::format(
            R"((?i)^highlight\s(?:{}|(?<=\s):\w|\d:\d|[^:])*+(?::(.*))?$)", colour_part_syntax));
        if (const Match match = instant.find(line)) {
            scanner_.add("instant", {}, std::string(match[1]));
        } else if (const Match state = change.find(line)) {
            scanner_.add("change of state", {std::string(state[1])});
            const std::string_view value = trim(state[2]);
            scanner_.draw(bare_name(value), value.starts_with('"') ? Role::name : Role::state);
            scanner_.draw(state[3]);
        } else if (const Match span = highlight.find(line)) {
            scanner_.draw(span[1]);
        } else {
            return false;
        }
        return true;
    }

    bool read_numbering(std::string_view line) {
        if (!line.starts_with("autonumber"))
            return false;
        scanner_.draw_quoted_strings(line, Role::format);
        return true;
    }

    bool read_element(std::string_view line) {
        static const Pattern stereotype(R"(<<\s*(?:\([^()]*\))?(.*?)>>)");
        if (!read_declaration(scanner_, line))
            return false;
        for (const Match& match : stereotype.find_all(line))
            stereotypes_.push_back(match[1]);
        return true;
    }

    /// `Name : text` is a member of a class, but a line of prose in a state.
    bool read_description(std::string_view line) {
        static const Pattern description(fmt::format(R"(^({})\s*:\s*(.+))", plain_name_syntax));
        const Match match = description.find(line);
        if (!match)
            return false;
        const std::string owner(bare_name(match[1]));
        scanner_.mention(match[1]);
        if (!is_state_diagram_) {
            read_member(scanner_, owner, match[2]);
            return true;
        }
        if (statements().empty() || statements().back().kind != "description" ||
            statements().back().names.front() != owner)
            scanner_.add("description", {owner});
        scanner_.draw(match[2]);
        return true;
    }

    void open(const std::string& keyword) {
        scanner_.add("block", {}, keyword);
        scanner_.open_block();
    }

    /// The texts of `if (this) then (that)`.
    void draw_conditions(std::string_view line) {
        static const Pattern condition(
            R"((?is)\((.*?)\)(?=\s*(?:;?$|then\b|is\b|not\b|equals\b|else|<<)))");
        for (const Match& match :
             condition.find_all(line.ends_with(')') ? line : scanner_.complete_parentheses()))
            scanner_.draw(match[1]);
    }

    std::span<Statement> statements() const {
        return std::span(scanner_.skeleton().statements).subspan(first_statement_);
    }

    bool is_sequence() const {
        return !is_activity_ && std::ranges::none_of(statements(), [](const Statement& statement) {
            if (statement.kind == "declaration")
                return !is_one_of(statement.form, {"participant", "actor", "boundary", "control",
                                                   "entity", "database", "collections", "queue"});
            return statement.kind == "member" ||
                   (statement.kind == "arrow" && statement.detail.empty());
        });
    }

    Scanner& scanner_;
    std::size_t first_statement_;
    bool is_state_diagram_ = false;
    bool is_activity_ = false;
    bool is_old_activity_ = false;
    std::vector<std::string_view> stereotypes_;
};

} // namespace

void read_uml(Scanner& scanner) {
    UmlReader(scanner).read();
}

} // namespace figrender::plantuml
