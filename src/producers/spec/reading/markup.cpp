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

constexpr Span kinds_of_span[]{{"`", "`"}, {"**", "**"}, {"*", "*"}, {"_{", "}"}, {"^{", "}"}};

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
bool closes(const Span& span, char previous, std::string_view rest, Emphasis emphasis) {
    const bool opens_bold = span.closer == "*" && rest.starts_with("**") && !emphasis.is_bold;
    const bool is_loose_star = rest.starts_with('*') && is_ascii_space(previous);
    return rest.starts_with(span.closer) && !opens_bold && !is_loose_star;
}

Emphasis emphasis_after(std::string_view opener, Emphasis emphasis, Position position) {
    emphasis.is_code |= opener == "`";
    emphasis.is_bold |= opener == "**";
    emphasis.is_italic |= opener == "*";
    if (opener.ends_with('{')) {
        if (emphasis.script != Script::normal)
            reject(position, "a subscript or superscript cannot hold another",
                   "write the inner one on the line, as in x_{i0}");
        emphasis.script = opener == "_{" ? Script::lower : Script::upper;
    }
    return emphasis;
}

bool starts_with_escape(std::string_view rest) {
    return rest.size() > 1 && rest[0] == '\\' && contains("\\`*_^{}", rest.substr(1, 1));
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

RichText read_markup(std::string_view text, Position position) {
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
            emphasis = emphasis_after(kind->opener, emphasis, position);
            at += kind->opener.size();
        } else {
            if (!emphasis.is_code && starts_with_escape(rest))
                ++at;
            rich.text += text[at++];
            rich.emphasis.push_back(emphasis);
        }
    }
    if (open.empty())
        return rich;
    const Span& span = open.back();
    reject(position,
           fmt::format("the {} in '{}' is not closed", span.opener,
                       words(text.substr(span.start)).front()),
           fmt::format("end it with {}, or write \\{} for the character itself", span.closer,
                       span.opener.front()));
}

} // namespace figrender::spec
