#include "syntax/escape.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <vector>

namespace figrender::syntax {
namespace {

/// The characters of one line of a text that must be written as `<U+XXXX>`, which only Creole
/// reads.
class Escapes {
public:
    Escapes(std::string_view line, std::string_view original)
        : line_(line), original_(original), marked_(line.size()) {}

    void mark_characters(std::string_view characters) {
        const std::u32string wanted = to_code_points(characters);
        for (std::size_t at = 0; at < line_.size();) {
            const std::size_t start = at;
            if (wanted.find(next_code_point(line_, at)) != std::u32string::npos)
                marked_[start] = true;
        }
    }

    /// Marks the first character of group 1 in each match.
    void mark(const Pattern& pattern) {
        for (const Match& match : pattern.find_all(line_))
            marked_[start_in(line_, match[1])] = true;
    }

    /// The same, unless the original label has the whole match too.
    void mark_new(const Pattern& pattern) {
        for (const Match& match : pattern.find_all(line_))
            if (!contains(original_, match[0]))
                marked_[start_in(line_, match[1])] = true;
    }

    void clear(const Pattern& pattern) {
        for (const Match& match : pattern.find_all(line_))
            clear(match[0]);
    }

    void clear_old(const Pattern& pattern) {
        for (const Match& match : pattern.find_all(line_))
            if (contains(original_, match[0]))
                clear(match[0]);
    }

    std::string written() const {
        std::string text;
        for (std::size_t at = 0; at < line_.size();) {
            const std::size_t start = at;
            const char32_t character = next_code_point(line_, at);
            text += marked_[start] ? escape_character(character)
                                   : std::string(line_.substr(start, at - start));
        }
        return text;
    }

private:
    void clear(std::string_view part) {
        std::fill_n(marked_.begin() + static_cast<std::ptrdiff_t>(start_in(line_, part)),
                    part.size(), false);
    }

    std::string_view line_;
    std::string_view original_;
    std::vector<bool> marked_;
};

std::string escape_line(std::string_view line, std::string_view original,
                        const Surroundings& place) {
    static const Pattern formatting(R"(</?[a-z]+(?::[#\w. ]+)?>|<[#&$][-\w]+>|<U\+\w+>)");
    static const Pattern monospace(R"re(""[^"\\]+"")re");
    static const Pattern call(R"([A-Za-z_]\w*+\s*(\())");
    static const Pattern variable(R"(([$%])[A-Za-z_][A-Za-z0-9_]*+)");
    // PlantUML would take the 次 of `$count次` for part of the name.
    static const Pattern after_variable(R"(\$[A-Za-z_][A-Za-z0-9_]*+([\w&&\P{ASCII}]))");
    static const Pattern embedding(R"((?i)(<)(?:img|code|style|qrcode|latex|math)\b[^>]*)");
    static const Pattern yaml_comment(R"(\s(#))");
    static const Pattern new_link(R"((\[)\[)");
    static const Pattern whole(
        R"(<(latex|math)>.*?</\1>|<[^<>]*>|[$%]\w+\((?:[^()]|\([^()]*\))*+\)|&#?\w+;)");
    static const Pattern link(R"(\[\[[^\[\]"]*\]\])");
    static const Pattern directive(R"((?i)([@\\])(?:start|end|(?:un)?pause|append))");
    static const Pattern comment(R"(/('))");
    static const Pattern subdiagram(R"(([{}])(?=\1))");
    static const Pattern continuation(R"((\\)\s*$)");
    static const Pattern block_start(R"((?i)^\s*([!'}@]|e(?=nd\s?\w*\s*$)))");
    static const Pattern start(R"re(^\s*(?!\*\*|//|__|""|~|\[\[|\\|<(?!<))([!-/:-@\[-`{-~]))re");

    Escapes escapes(line, original);
    escapes.mark_characters(place.reserved);
    if (contains(place.reserved, "\""))
        escapes.mark_characters("“”«»"); // PlantUML takes these for quotes too.
    if (!place.is_block && !original.starts_with(trim(line).substr(0, 1)))
        escapes.mark(start);
    escapes.clear(formatting);
    if (contains(original, "\"\"") || place.is_block)
        escapes.clear(monospace);
    if (contains(original, "[["))
        escapes.clear(link);
    escapes.clear_old(whole);
    for (const Pattern* pattern :
         {&call, &yaml_comment, &variable, &after_variable, &embedding, &new_link})
        escapes.mark_new(*pattern);
    for (const Pattern* pattern : {&directive, &comment, &continuation, &block_start})
        escapes.mark(*pattern);
    escapes.mark_new(subdiagram);
    return escapes.written();
}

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
        return escape_line(replace_all(replace_all(text, "\\\n", "<U+005C>\n"), "\n", "\\n"),
                           original, place);
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back(escape_line(line, original, place));
    return join(lines, '\n' + place.indentation);
}

} // namespace figrender::syntax
