#include "producers/spec/reading/markup.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

/// Markup that has been opened.
struct Span {
    std::string_view opener;
    std::string_view closer;
    std::size_t start = 0;
    Emphasis outside;
};

const Span kinds_of_span[]{{"`", "`"}, {"**", "**"}, {"*", "*"}, {"_{", "}"}, {"^{", "}"}};

/// The kind of span that `rest` starts with, if any.
const Span* span_opened_by(std::string_view rest) {
    // As in Markdown, the stars of `a * b` and `a ** b` are only stars.
    const std::size_t next = rest.find_first_not_of('*');
    if (next == std::string_view::npos || is_ascii_space(rest[next]))
        return nullptr;
    for (const Span& span : kinds_of_span)
        if (rest.starts_with(span.opener))
            return &span;
    return nullptr;
}

/// Whether `rest`, which comes after `previous` in a text with that emphasis, ends the span.
bool closes(const Span& span, char previous, std::string_view rest, const Emphasis& emphasis) {
    const bool opens_bold = span.closer == "*" && rest.starts_with("**") && !emphasis.is_bold;
    const bool is_loose_star = rest.starts_with('*') && is_ascii_space(previous);
    return rest.starts_with(span.closer) && !opens_bold && !is_loose_star;
}

Emphasis emphasis_after(std::string_view opener, Emphasis emphasis) {
    emphasis.is_code |= opener == "`";
    emphasis.is_bold |= opener == "**";
    emphasis.is_italic |= opener == "*";
    if (opener.ends_with('{'))
        emphasis.scripts += opener.front();
    return emphasis;
}

void note_stacked_subscripts(std::vector<Emphasis>& bytes) {
    const auto stack = [&](std::ptrdiff_t start, std::ptrdiff_t step, std::size_t depth) {
        const std::string path = bytes[start].scripts.substr(0, depth + 1);
        for (auto i = start; path.back() == '_' && i >= 0 && i < std::ssize(bytes) &&
                             bytes[i].scripts.starts_with(path);
             i += step)
            bytes[i].scripts[depth] = stacked_subscript;
    };
    for (std::ptrdiff_t i = 1; i < std::ssize(bytes); ++i) {
        const auto [before, after] = std::ranges::mismatch(bytes[i - 1].scripts, bytes[i].scripts);
        if (before == bytes[i - 1].scripts.end() || after == bytes[i].scripts.end())
            continue;
        const auto depth = static_cast<std::size_t>(after - bytes[i].scripts.begin());
        stack(i - 1, -1, depth);
        stack(i, 1, depth);
    }
}

bool starts_with_escape(std::string_view rest) {
    return rest.size() > 1 && rest[0] == '\\' &&
           (contains("\\`*_^{}", rest.substr(1, 1)) || rest.substr(1).starts_with(formula_opener));
}

/// What the typesetter would let pass, and draw as no author means it.
void reject_slips(const std::string& formula, Position position) {
    static const Pattern comment(R"((?<!\\)(?:\\\\)*%)");
    static const Pattern doubled_backslash(R"((?<!\\)\\(\\[a-z]{3,})\{)");
    if (formula.empty())
        reject(position, "this formula is empty", "remove it, or write one between its tags");
    if (comment.find(formula))
        reject(position, "% would hide the rest of this formula", "write \\% for a per cent sign");
    if (const Match command = doubled_backslash.find(formula))
        reject(position, fmt::format("\\{} is a line break and then letters", command[1]),
               fmt::format("write {}; a backslash is doubled only in double quotes and catalogs",
                           command[1]));
}

/// Appends the formula that starts at `start`, and returns where it ends.
std::size_t read_formula(const Phrase& phrase, std::size_t start, Emphasis emphasis,
                         RichText& rich) {
    const std::string_view text = phrase.text;
    constexpr std::string_view closer = "</latex>";
    const std::size_t first = start + formula_opener.size();
    for (std::size_t at = 0; (at = text.find(formula_opener, at)) <= start; ++at)
        ++emphasis.formula;
    const std::size_t end = text.find(closer, first);
    if (end == std::string_view::npos)
        reject(phrase.position_of_formula(emphasis.formula), "this <latex> is not closed",
               "end it with </latex>, or write \\<latex> for the characters themselves");
    const std::string source = replace_all(trim(text.substr(first, end - first)), "\n", " ");
    reject_slips(source, phrase.position_of_formula(emphasis.formula));
    rich.text += source;
    rich.emphasis.resize(rich.text.size(), emphasis);
    return end + closer.size();
}

} // namespace

RichText RichText::plain(const std::string& text) {
    return {text, std::vector<Emphasis>(text.size())};
}

RichText RichText::part(std::string_view piece) const {
    if (piece.empty())
        return {};
    const auto first = emphasis.begin() + static_cast<std::ptrdiff_t>(start_in(text, piece));
    return {std::string(piece), {first, first + std::ssize(piece)}};
}

std::vector<Run> RichText::runs() const {
    std::vector<Run> found;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i == 0 || emphasis[i] != emphasis[i - 1])
            found.push_back({"", emphasis[i]});
        found.back().text += text[i];
    }
    return found;
}

std::vector<RichText> RichText::split_at_formulas() const {
    std::vector<RichText> parts;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        while (end < text.size() && emphasis[end].formula == emphasis[start].formula)
            ++end;
        parts.push_back(part(std::string_view(text).substr(start, end - start)));
    }
    return parts;
}

RichText read_markup(const Phrase& phrase) {
    const std::string_view text = phrase.text;
    RichText rich;
    Emphasis emphasis;
    std::vector<Span> open;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        if (!open.empty() && closes(open.back(), text[at - 1], rest, emphasis)) {
            at += open.back().closer.size();
            emphasis = open.back().outside;
            open.pop_back();
        } else if (const Span* kind = span_opened_by(rest); kind && !emphasis.is_code) {
            open.push_back({kind->opener, kind->closer, at, emphasis});
            emphasis = emphasis_after(kind->opener, emphasis);
            at += kind->opener.size();
        } else if (rest.starts_with(formula_opener) && !emphasis.is_code) {
            at = read_formula(phrase, at, emphasis, rich);
        } else {
            if (!emphasis.is_code && starts_with_escape(rest))
                ++at;
            rich.text += text[at++];
            rich.emphasis.push_back(emphasis);
        }
    }
    note_stacked_subscripts(rich.emphasis);
    if (open.empty())
        return rich;
    const Span& span = open.back();
    reject(phrase.position,
           fmt::format("the {} in '{}' is not closed", span.opener,
                       words(text.substr(span.start)).front()),
           fmt::format("end it with {}, or write \\{} for the character itself", span.closer,
                       span.opener.front()));
}

} // namespace figrender::spec
