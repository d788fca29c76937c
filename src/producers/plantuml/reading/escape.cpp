#include "producers/plantuml/reading/escape.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/label.hpp"
#include "producers/plantuml/reading/creole.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

using Kind = CreoleToken::Kind;

constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool has_any(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

/// Writes one line of a translation. PlantUML reads it three times: the preprocessor first, then
/// the syntax of its diagram, then Creole. Only Creole reads `<U+XXXX>`, so a character that either
/// of the others would act on is written that way.
class LineWriter {
public:
    LineWriter(std::string_view line, std::string_view original, const Surroundings& place)
        : line_(line), original_(original), place_(place),
          first_(line.find_first_not_of(ascii_space)) {}

    std::string write() const {
        std::string text;
        for (const CreoleToken& token : tokenize_creole(line_)) {
            const bool is_markup = works_as_markup(token);
            for (std::size_t at = start_in(line_, token.written), next = at;
                 at < end_in(line_, token.written); at = next) {
                const char32_t code_point = next_code_point(line_, next);
                const std::string_view character = line_.substr(at, next - at);
                const bool is_escaped = acts_anywhere(character) ||
                                        (!is_markup && is_reserved(character)) ||
                                        (token.kind == Kind::text && changes_the_statement(at));
                text += is_escaped ? escape_character(code_point) : std::string(character);
            }
        }
        return text;
    }

private:
    bool is_new(std::string_view text) const { return !contains(original_, text); }

    /// Whether the marks in a token are left as they are, though the diagram's syntax has them too.
    bool works_as_markup(const CreoleToken& token) const {
        switch (token.kind) {
        case Kind::code:
            return (place_.is_block || !is_new("\"\"")) && !has_any(token.inner, "\"\\");
        case Kind::link:
            return !is_new("[[") &&
                   !has_any(token.written.substr(2, token.written.size() - 4), "[]\"");
        case Kind::formatting:
        case Kind::icon:
        case Kind::character:
            return !is_new(token.written) || !has_any(token.written, "\"'()[]{}|^;,=");
        case Kind::variable:
        case Kind::formula:
        case Kind::embedding:
        case Kind::other_tag:
            return !is_new(token.written);
        default:
            return false;
        }
    }

    bool is_reserved(std::string_view character) const {
        // PlantUML takes these for quotes too.
        return contains(place_.reserved, contains("“”«»", character) ? "\"" : character);
    }

    /// A mark at the start of a label may be a colour, a visibility, a bullet or part of an arrow.
    bool changes_the_statement(std::size_t at) const {
        const char mark = line_[at];
        const bool is_mark =
            mark > ' ' && mark <= '~' && !is_ascii_letter(mark) && !is_ascii_digit(mark);
        const bool shows_direction = mark == '<' && !line_.substr(at).starts_with("<<");
        return at == first_ && is_mark && !shows_direction && !place_.is_block &&
               !original_.starts_with(mark);
    }

    /// Whether `character`, a view of the line, does more than draw itself, wherever it stands.
    /// What the original does too is allowed.
    bool acts_anywhere(std::string_view character) const {
        static const Pattern end_of_block(R"((?i)^end\s?\w*\s*$)");
        static const Pattern bound_of_diagram(R"((?i)^.(?:start|end|pause|unpause|append))");
        const std::size_t at = start_in(line_, character);
        const std::string_view before = line_.substr(0, at);
        const std::string_view rest = line_.substr(at);
        if (at == first_ && (has_any(character, "!'}@") || end_of_block.find(rest)))
            return true;
        switch (character.front()) {
        case '$':
        case '%':
        case '<':
            return fetches_something_new(first_creole_token(rest));
        case '[':
            return rest.starts_with("[[") && is_new("[[");
        case '{':
        case '}': // Two of them enclose a diagram.
            return rest.size() > 1 && rest[1] == rest[0] && is_new(rest.substr(0, 2));
        case '(':
            return calls_something_new(at);
        case '#': // A comment of YAML.
            return !before.empty() && is_ascii_space(before.back()) &&
                   is_new(line_.substr(at - 1, 2));
        case '\'':
            return before.ends_with('/');
        case '\\': // At the end, it joins the next line to this one.
            return trim(rest).size() == 1 || bound_of_diagram.find(rest);
        case '@':
            return static_cast<bool>(bound_of_diagram.find(rest));
        default:
            return character.size() > 1 && lengthens_a_variable(character);
        }
    }

    /// A variable, an image or the like that the original does not have.
    bool fetches_something_new(const CreoleToken& token) const {
        const std::string_view written = token.written;
        if (token.kind == Kind::variable) {
            const std::size_t end = written.find_first_not_of(name_characters, 1);
            return is_new(end == 1 ? written : written.substr(0, end));
        }
        return (token.kind == Kind::formula || token.kind == Kind::embedding) &&
               is_new(written.substr(0, std::min(written.find('>'), written.size() - 1) + 1));
    }

    /// A macro needs no `$`, so any word before a parenthesis may be one.
    bool calls_something_new(std::size_t parenthesis) const {
        static const Pattern callee(R"([A-Za-z_]\w*+\s*+\($)");
        constexpr std::size_t longest_name = 200;
        const std::size_t start = parenthesis - std::min(parenthesis, longest_name);
        const Match call = callee.find(line_.substr(start, parenthesis + 1 - start));
        return call && is_new(call[0]);
    }

    /// PlantUML would take the 次 of `$count次` for part of the name.
    bool lengthens_a_variable(std::string_view character) const {
        const std::size_t at = start_in(line_, character);
        const std::size_t sign = line_.substr(0, at).find_last_not_of(name_characters);
        return sign != std::string_view::npos && line_[sign] == '$' && sign + 1 < at &&
               !is_ascii_digit(line_[sign + 1]) && catalog::has_letters(character) &&
               is_new(line_.substr(sign, end_in(line_, character) - sign));
    }

    std::string_view line_;
    std::string_view original_;
    const Surroundings& place_;
    std::size_t first_; ///< The first character that is not a space.
};

std::string reserved_between(std::string_view before, std::string_view after, bool is_block) {
    static const Pattern block_end(R"re(^\s*(["\];]))re");
    if (is_block)
        return std::string(block_end.find(after)[1]);
    const std::string_view next = trim(after.substr(0, after.find('\n'))).substr(0, 1);
    if (next.empty() && trim(before).ends_with(':'))
        return {};
    if (next == ";")
        return ";";
    if (next == "\"" && before.ends_with('"'))
        return "\"";
    // Otherwise anything may be syntax: a colour, a brace, a second label, another cell.
    return R"("#()[]{}|^:;,<>=)";
}

} // namespace

std::string escape_character(char32_t character) {
    return '<' + code_point_name(character) + '>';
}

Surroundings surroundings_of(std::string_view source, std::size_t offset, std::size_t size,
                             bool is_block) {
    const std::string_view before = line_before(source, offset);
    std::string_view indentation = before.substr(0, before.find_first_not_of(" \t"));
    const auto lines = split(source.substr(offset, size), '\n');
    for (std::size_t i = 1; i < lines.size(); ++i)
        if (!trim(lines[i]).empty())
            indentation = indentation.substr(0, lines[i].find_first_not_of(" \t"));
    constexpr std::size_t far_enough = 200;
    return {reserved_between(before, source.substr(offset + size, far_enough), is_block), is_block,
            std::string(indentation)};
}

std::string escape_label(std::string_view text, std::string_view original,
                         const Surroundings& place) {
    if (!place.is_block)
        return LineWriter(replace_all(replace_all(text, "\\\n", "<U+005C>\n"), "\n", "\\n"),
                          original, place)
            .write();
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back(LineWriter(line, original, place).write());
    return join(lines, '\n' + place.indentation);
}

} // namespace figrender::plantuml
