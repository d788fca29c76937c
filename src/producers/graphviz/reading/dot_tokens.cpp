#include "producers/graphviz/reading/dot_tokens.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender::graphviz {
namespace {

bool is_in_word(char c) {
    return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || c == '.' || (c & 0x80) != 0;
}

class Lexer {
public:
    explicit Lexer(std::string_view source) : source_(source) {}

    std::vector<Token> read() {
        std::vector<Token> tokens;
        for (skip_space(); at_ < source_.size(); skip_space()) {
            const std::size_t start = at_;
            Token token = next();
            token.written = source_.substr(start, at_ - start);
            if (token.parts.empty())
                token.parts = {token.written};
            tokens.push_back(std::move(token));
        }
        return tokens;
    }

private:
    bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }

    bool sees_string() const { return sees("\"") || sees("<"); }

    void skip_past(std::string_view end, std::size_t from) {
        at_ = std::min(source_.find(end, from), source_.size() - end.size()) + end.size();
    }

    void skip_space() {
        while (at_ < source_.size()) {
            if (sees("/*"))
                skip_past("*/", at_ + 2);
            else if (sees("//") || sees("#"))
                skip_past("\n", at_);
            else if (is_ascii_space(source_[at_]))
                ++at_;
            else
                break;
        }
    }

    Token next() {
        if (sees_string())
            return read_string();
        if (sees("->") || sees("--")) {
            at_ += 2;
            return {Token::Kind::mark};
        }
        if (const char first = source_[at_++]; first != '-' && !is_in_word(first))
            return {Token::Kind::mark};
        while (at_ < source_.size() && is_in_word(source_[at_]))
            ++at_;
        return {Token::Kind::word};
    }

    /// Either kind of string can be joined to another, which gives a plain one.
    Token read_string() {
        Token token{sees("<") ? Token::Kind::html : Token::Kind::quoted};
        do {
            const std::size_t start = at_ + 1;
            at_ = sees("<") ? end_of_html() : end_of_quoted();
            if (at_ >= source_.size()) {
                at_ = source_.size();
                return {Token::Kind::unclosed};
            }
            token.parts.push_back(source_.substr(start, at_++ - start));
        } while (moves_to_next_part());
        if (token.parts.size() > 1)
            token.kind = Token::Kind::quoted;
        return token;
    }

    bool moves_to_next_part() {
        const std::size_t end = at_;
        skip_space();
        if (sees("+")) {
            ++at_;
            skip_space();
            if (sees_string())
                return true;
        }
        at_ = end;
        return false;
    }

    std::size_t end_of_quoted() const {
        std::size_t end = at_ + 1;
        while (end < source_.size() && source_[end] != '"')
            end += source_[end] == '\\' ? 2 : 1;
        return end;
    }

    /// Only angle brackets count here: quotes and comments do not hide them.
    std::size_t end_of_html() const {
        std::size_t end = at_;
        for (int depth = 1; depth > 0 && ++end < source_.size();)
            depth += source_[end] == '<' ? 1 : source_[end] == '>' ? -1 : 0;
        return end;
    }

    std::string_view source_;
    std::size_t at_ = 0;
};

} // namespace

std::string Token::value() const {
    std::string text;
    for (const std::string_view part : parts)
        text += kind == Kind::quoted ? unescaped(part) : std::string(part);
    return text;
}

std::vector<Token> tokens_of(std::string_view source) {
    return Lexer(source).read();
}

std::string unescaped(std::string_view part) {
    return replace_all(replace_all(part, "\\\n", ""), "\\\"", "\"");
}

} // namespace figrender::graphviz
