#include "producers/plantuml/reading/scanner.hpp"

#include "base/strings.hpp"
#include "producers/plantuml/reading/creole.hpp"

#include <algorithm>
#include <utility>

namespace figrender::plantuml {
namespace {

std::string_view diagram_type(std::string_view line) {
    static const Pattern start(R"(^[@\\]start([a-z]+))");
    return line.starts_with('@') || line.starts_with('\\') ? start.find(line)[1] : "";
}

int bracket_balance(std::string_view line) {
    static const Pattern token(R"("(?:[^"\\]|\\.)*+"|([{\[])|([}\]]))");
    int balance = 0;
    for (const Match& match : token.find_all(line))
        balance += static_cast<int>(match[1].size()) - static_cast<int>(match[2].size());
    return balance;
}

} // namespace

std::string without_comments(std::string_view source) {
    static const Pattern comment(
        R"((?m)^[ \t]*/'(?s:.*?)(?:'/|\z)|^[ \t]*'.*|/'.*?'/|(?<!\\)\\\n)");
    return comment.blank_in(source);
}

Scanner::Scanner(std::string_view source, DiagramReader read_diagram)
    : read_diagram_(read_diagram), text_(without_comments(source)) {
    for (const std::string_view line : split(text_, '\n'))
        if (!trim(line).empty())
            lines_.push_back(trim(line));
    is_bare_ = std::all_of(lines_.begin(), lines_.end(),
                           [](std::string_view line) { return diagram_type(line).empty(); });
}

std::optional<std::string> Scanner::next_diagram() {
    if (std::exchange(is_bare_, false))
        return "uml";
    while (next_ < lines_.size()) {
        line_ = lines_[next_++];
        const std::string type(diagram_type(line_));
        if (type.empty())
            continue;
        blocks_.clear();
        leave_procedure();
        const bool drew = skeleton_.draws;
        append("diagram", {}, type);
        open_block();
        skeleton_.draws = drew || type != "uml";
        ++skeleton_.pages;
        std::size_t last = next_;
        while (!ends_diagram(last))
            ++last;
        skeleton_.diagrams.push_back({type, end_in(text_, line_), end_in(text_, lines_[last - 1])});
        return type;
    }
    return std::nullopt;
}

bool Scanner::ends_diagram(std::size_t line) const {
    return line == lines_.size() || lines_[line].starts_with("@end") ||
           lines_[line].starts_with("\\enduml") || !diagram_type(lines_[line]).empty() ||
           (embeddings_ > 0 && lines_[line] == "}}");
}

std::optional<std::string_view> Scanner::next_line() {
    if (ends_diagram(next_))
        return std::nullopt;
    return line_ = lines_[next_++];
}

std::string_view Scanner::peek_line() const {
    return ends_diagram(next_) ? "" : lines_[next_];
}

bool Scanner::has_line_ahead(const Pattern& pattern) const {
    for (std::size_t line = next_; !ends_diagram(line); ++line)
        if (pattern.find(lines_[line]))
            return true;
    return false;
}

std::size_t Scanner::indentation() const {
    return line_before(text_, start_in(text_, line_)).size();
}

std::string_view Scanner::complete_parentheses() {
    constexpr std::size_t most_lines = 8;
    const std::size_t start = start_in(text_, line_);
    std::string_view joined = line_;
    for (std::size_t next = next_; next < next_ + most_lines; ++next) {
        if (std::ranges::count(joined, '(') <= std::ranges::count(joined, ')')) {
            next_ = next;
            return joined;
        }
        if (ends_diagram(next))
            break;
        joined = std::string_view(text_).substr(start, end_in(text_, lines_[next]) - start);
    }
    return line_;
}

void Scanner::skip_until(const Pattern& end) {
    while (next_line() && !end.find(line_)) {
    }
}

void Scanner::draw_until(const Pattern& end) {
    static const Pattern end_of_code("^</code>");
    while (next_line()) {
        if (const Match match = end.find(line_))
            return draw_block_line(line_.substr(0, start_in(line_, match[0])));
        if (line_ == "<code>")
            skip_until(end_of_code);
        else if (line_.starts_with("{{"))
            read_embedded();
        else if (!line_.starts_with('!'))
            draw_block_line(line_);
    }
}

void Scanner::read_embedded() {
    constexpr int deepest = 16;
    if (embeddings_ == deepest)
        return;
    const std::string type(trim(line_.substr(2)));
    const auto outer_blocks = blocks_;
    add("embedded diagram", {}, type);
    open_block();
    ++embeddings_;
    read_diagram_(*this, type.empty() ? "uml" : type);
    while (next_line()) {
    }
    --embeddings_;
    blocks_ = outer_blocks;
    if (next_ < lines_.size() && lines_[next_] == "}}")
        ++next_;
}

void Scanner::skip_brackets() {
    for (int depth = bracket_balance(line_); depth > 0 && next_line();)
        depth += bracket_balance(line_);
}

Statement& Scanner::add(catalog::ContextWord kind, std::vector<std::string> names,
                        std::string form) {
    return append(kind.text(), std::move(names), std::move(form));
}

void Scanner::add_keyword(std::string_view word, std::vector<std::string> names) {
    append('`' + std::string(word) + '`', std::move(names), {});
}

Statement& Scanner::append(std::string kind, std::vector<std::string> names, std::string form) {
    skeleton_.draws |= !procedure_;
    return skeleton_.statements.emplace_back(
        Statement{.kind = std::move(kind),
                  .names = std::move(names),
                  .form = std::move(form),
                  .block = blocks_.empty() ? std::nullopt : blocks_.back(),
                  .offset = start_in(text_, line_),
                  .line = std::string(line_)});
}

void Scanner::open_block() {
    blocks_.emplace_back(skeleton_.statements.size() - 1);
}

void Scanner::open_invisible_block() {
    blocks_.push_back(blocks_.empty() ? std::nullopt : blocks_.back());
}

void Scanner::close_block() {
    if (blocks_.size() > (skeleton_.pages > 0 ? 1 : 0))
        blocks_.pop_back();
}

void Scanner::enter_procedure(std::string_view name) {
    procedure_ = &macros_[name];
    start_of_procedure_ = skeleton_.statements.size();
}

void Scanner::leave_procedure() {
    if (!procedure_)
        return;
    for (const Statement& statement : std::span(skeleton_.statements).subspan(start_of_procedure_))
        for (std::size_t i = 0; i < procedure_->parameters.size(); ++i)
            if (std::ranges::count(statement.names, procedure_->parameters[i]) > 0)
                procedure_->naming_parameters.insert(i);
    procedure_ = nullptr;
}

const Macro* Scanner::macro(std::string_view name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() ? nullptr : &found->second;
}

/// A parameter needs no `$`, so it may look like a word.
bool Scanner::holds_only_parameters(std::string_view text) const {
    static const Pattern word(R"((?<![$\w])\p{L}\w*)");
    using Kind = CreoleToken::Kind;
    if (!procedure_ || procedure_->parameters.empty())
        return false;
    const std::string drawn =
        blank_creole(text, {Kind::line_break, Kind::formatting, Kind::icon, Kind::embedding,
                            Kind::character, Kind::other_tag});
    const std::vector<Match> found = word.find_all(drawn);
    return !found.empty() && std::ranges::all_of(found, [&](const Match& match) {
        return std::ranges::count(procedure_->parameters, match[0]) > 0;
    });
}

void Scanner::draw(std::string_view text, Role role) {
    static const Pattern call(R"(^(\$?\w+)(?:\(.*\))?$)");
    // A call of a macro may stand for anything, and `{{` starts a diagram of its own.
    const std::string_view called = macros_.empty() ? "" : call.find(trim(text))[1];
    if (role == Role::label &&
        ((!called.empty() && macro(called)) || contains(text, "{{") || holds_only_parameters(text)))
        role = Role::detail;
    if (!trim(text).empty())
        skeleton_.texts.push_back({start_in(text_, trim(text)), trim(text).size(), role});
}

void Scanner::mention(std::string_view name) {
    if (!name.empty() && !holds_only_parameters(name))
        skeleton_.mentions.push_back({start_in(text_, name), name.size(), Role::bare_name});
}

void Scanner::draw_element(std::string_view name) {
    if (bare_name(name) == name)
        mention(name);
    else
        draw(bare_name(name), Role::name);
}

void Scanner::draw_block_line(std::string_view text) {
    draw(text);
    if (!trim(text).empty() && skeleton_.texts.back().role == Role::label)
        skeleton_.texts.back().is_in_block = true;
}

void Scanner::draw_quoted_strings(std::string_view text, Role role) {
    static const Pattern quoted(R"re("((?:[^"\\]|\\.)*+)")re");
    for (const Match& match : quoted.find_all(text))
        draw(match[1], role);
}

std::string_view bare_name(std::string_view name) {
    const bool is_wrapped =
        name.size() > 2 && contains(R"("" [] () ::)", std::string{name.front(), name.back()});
    return is_wrapped ? trim(name.substr(1, name.size() - 2)) : name;
}

} // namespace figrender::plantuml
