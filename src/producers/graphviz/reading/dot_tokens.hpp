#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace figrender::graphviz {

struct Token {
    enum class Kind {
        word,     ///< A keyword, a bare name or a number.
        quoted,   ///< `"a"`, `"a" + "b"`, or `"a" + <b>`.
        html,     ///< `<a <b>b</b>>`
        mark,     ///< Punctuation, or an arrow.
        unclosed, ///< A string that takes the rest of the source.
    };

    Kind kind = Kind::mark;
    std::string_view written;            ///< A view of the source.
    std::vector<std::string_view> parts; ///< What is within its quotes or brackets, or else itself.

    bool is_id() const { return kind != Kind::mark && kind != Kind::unclosed; }
    bool is_mark(std::string_view mark) const { return kind == Kind::mark && written == mark; }

    /// The string that dot takes it for.
    std::string value() const;
};

/// Without comments.
std::vector<Token> tokens_of(std::string_view source);

/// One part of a quoted string, without the escapes of DOT itself. Those of labels stay.
std::string unescaped(std::string_view part);

} // namespace figrender::graphviz
