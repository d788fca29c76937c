#include "producers/spec/reading/markup.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

class MarkupReader {
public:
    MarkupReader(std::string_view text, Position position) : text_(text), position_(position) {}

    RichText read() {
        while (at_ < text_.size())
            read_piece();
        if (!open_.empty())
            reject_unclosed(open_.back());
        return std::move(result_);
    }

private:
    struct Span {
        std::string_view opener; ///< A view of the text.
        std::string_view closer;
        Emphasis outside;
    };

    bool sees(std::string_view mark) const { return text_.substr(at_).starts_with(mark); }

    void read_piece() {
        if (!open_.empty() && closes(open_.back()))
            return close();
        if (emphasis_.is_code)
            return copy();
        if (sees("\\") && at_ + 1 < text_.size() && contains("\\`*_^{}", text_.substr(at_ + 1, 1)))
            ++at_;
        else if (sees("`"))
            return open(1, "`", [](Emphasis& inside) { inside.is_code = true; });
        else if (sees("**") && precedes_word(2))
            return open(2, "**", [](Emphasis& inside) { inside.is_bold = true; });
        else if (sees("*") && precedes_word(1))
            return open(1, "*", [](Emphasis& inside) { inside.is_italic = true; });
        else if (sees("_{") || sees("^{"))
            return open_script(sees("_") ? Script::lower : Script::upper);
        copy();
    }

    /// As in Markdown, the stars of `a * b` and `a ** b` are only stars.
    bool precedes_word(std::size_t length) const {
        const std::size_t next = text_.find_first_not_of('*', at_ + length);
        return next != std::string_view::npos && !is_ascii_space(text_[next]);
    }

    bool closes(const Span& span) const {
        if (!span.closer.starts_with('*'))
            return sees(span.closer);
        const bool opens_bold = span.closer == "*" && sees("**") && !emphasis_.is_bold;
        return sees(span.closer) && !opens_bold && !is_ascii_space(text_[at_ - 1]);
    }

    template <typename Change>
    void open(std::size_t length, std::string_view closer, Change change) {
        open_.push_back({text_.substr(at_, length), closer, emphasis_});
        change(emphasis_);
        at_ += length;
    }

    void open_script(Script script) {
        if (emphasis_.script != Script::normal)
            reject(position_, "a subscript or superscript cannot hold another",
                   "write the inner one on the line, as in x_{i0}");
        open(2, "}", [&](Emphasis& inside) { inside.script = script; });
    }

    void close() {
        at_ += open_.back().closer.size();
        emphasis_ = open_.back().outside;
        open_.pop_back();
    }

    void copy() {
        result_.text += text_[at_++];
        result_.emphasis.push_back(emphasis_);
    }

    [[noreturn]] void reject_unclosed(const Span& span) const {
        const std::string_view rest = text_.substr(start_in(text_, span.opener));
        reject(position_,
               fmt::format("the {} in '{}' is not closed", span.opener, words(rest).front()),
               fmt::format("end it with {}, or write \\{} for the character itself", span.closer,
                           span.opener.front()));
    }

    std::string_view text_;
    Position position_;
    std::size_t at_ = 0;
    Emphasis emphasis_;
    std::vector<Span> open_;
    RichText result_;
};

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
    return MarkupReader(text, position).read();
}

} // namespace figrender::spec
