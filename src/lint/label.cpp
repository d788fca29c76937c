#include "lint/label.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

namespace figrender::lint {
namespace {

constexpr std::string_view not_prose = "\uFFFC";
constexpr std::string_view url_syntax = R"([a-z]++://[^\s"，。；：、（）]*+)";

void append_copy(Label& label, std::string_view written) {
    label.text += written;
    for (std::size_t i = 0; i < written.size(); ++i)
        label.offsets.push_back(start_in(label.document->text, written) + i);
}

void append_instead(Label& label, std::string_view written, std::string_view drawn) {
    label.text += drawn;
    label.offsets.resize(label.text.size(), start_in(label.document->text, written));
}

/// Monospaced text is code. Only the words at its edges matter: they meet the prose around it.
void append_code(Label& label, std::string_view code) {
    static const Pattern edges(R"(^([A-Za-z0-9_]*+)(.*?)([A-Za-z0-9_]*+(?:\(\))?)$)");
    const Match match = edges.find(code);
    append_copy(label, match[1]);
    if (!match[2].empty())
        append_instead(label, match[2], not_prose);
    append_copy(label, match[3]);
}

void append_creole(Label& label, std::string_view creole) {
    enum Group { line_break = 1, escaped, code, link_text, object };
    static const Pattern markup(
        R"re((\\[nlrt]|%n(?:ewline)?\(\)|%breakline\(\))|~([^\w\s~]|_)|""(.+?)""|)re"
        R"(\[\[[^\s\]{]*+(?:\{[^}]*\})?\s+(.+?)\]\]|)"
        R"((\[\[.*?\]\]|<(?:[&$#:]|U\+|img\b)[^<>]*>|<(?:math|latex)>.*?</\w+>|&#?\w+;|)"
        R"(\$[A-Za-z_][\w.]*|%\w+(?:\([^()]*\)|%)|\\u\p{XDigit}{4}|)" +
        std::string(url_syntax) +
        R"()|</?(?:[biusw]|color|back|size|font|su[bp]|strike|del|plain|text)\b[^<>]*>|)"
        R"(\*\*|//|__|~~)");
    std::size_t copied = 0;
    for (const Match& match : markup.find_all(creole)) {
        append_copy(label, creole.substr(copied, start_in(creole, match[0]) - copied));
        copied = end_in(creole, match[0]);
        if (!match[line_break].empty())
            append_instead(label, match[0], "\n");
        else if (!match[escaped].empty())
            append_copy(label, match[escaped]);
        else if (!match[code].empty())
            append_code(label, match[code]);
        else if (!match[link_text].empty())
            append_creole(label, match[link_text]);
        else if (!match[object].empty())
            append_instead(label, match[0], not_prose);
    }
    append_copy(label, creole.substr(copied));
}

} // namespace

Diagnostic Label::finding(std::string_view part, std::string message, std::string hint) const {
    return document->finding(offsets.at(start_in(text, part)), std::move(message), std::move(hint));
}

Label creole_label(const Document& document, const syntax::TextSpan& span) {
    Label label{.document = &document, .is_code = span.role == syntax::Role::member};
    append_creole(label, std::string_view(document.text).substr(span.offset, span.size));
    return label;
}

Label parsed_label(const Document& document, std::size_t offset, std::string_view text) {
    static const Pattern url{std::string(url_syntax)};
    constexpr std::size_t longest_escape = 40; // Or the indentation after a folded line.
    Label label{.document = &document, .text = url.blank_in(text)};
    const std::string_view source = document.text;
    for (const char byte : text) {
        // Marks and spaces are what escapes stand for, so only letters are looked for ahead.
        const bool is_letter = is_ascii_letter(byte) || (byte & 0x80) != 0;
        const std::size_t skipped =
            source.substr(offset, is_letter ? longest_escape : 1).find(byte);
        const bool is_found = skipped != std::string_view::npos;
        label.offsets.push_back(offset + (is_found ? skipped : 0));
        offset += is_found ? skipped + 1 : 0;
    }
    return label;
}

} // namespace figrender::lint
