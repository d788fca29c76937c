// Which of the texts that a PlantUML source draws can be translated.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"
#include "catalog/plantuml_rewriting.hpp"
#include "syntax/escape.hpp"
#include "syntax/scanner.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace figrender::catalog {
namespace {

using syntax::Role;
using syntax::TextSpan;

/// One span for each whole label: the lines of a block are joined.
std::vector<TextSpan> whole_spans(std::vector<TextSpan> lines, std::string_view source) {
    std::ranges::stable_sort(lines, {}, &TextSpan::offset);
    std::vector<TextSpan> spans;
    for (const TextSpan& line : lines) {
        const std::size_t end = spans.empty() ? 0 : spans.back().offset + spans.back().size;
        if (line.offset < end)
            continue;
        if (line.is_in_block && end > 0 && spans.back().is_in_block &&
            trim(source.substr(end, line.offset - end)).empty())
            spans.back().size = line.offset + line.size - spans.back().offset;
        else
            spans.push_back(line);
    }
    return spans;
}

/// What is left of a label without its markup, variables and addresses.
std::string words_of(std::string_view label) {
    static const Pattern markup(
        R"(<(latex|math)>.*?</\1>|<[\p{ASCII}&&[^<>]][^<>]*>|[$%]\w+(?:\([^()]*\)|\.\w+|\[[^\]]*\])*|\\[nlrt]|&#?\w+;|\[\[[^\s\]]*|\w+://\S*)");
    return markup.blank_in(label);
}

/// `size : int`, `String name` and `run(a, b)` are code. `size : bytes in use` is not.
bool is_code(const std::string& member) {
    static const Pattern prose(
        R"((?:^|[\s(])(?!(?:void|int|long|short|char|byte|bool|boolean|float|double|const|final|static|)"
        R"(unsigned|string|public|private|protected)\s)[a-z][-a-z']*,?\s+[a-z][-a-z']*(?![\w(])|)"
        R"([\p{L}&&\P{ASCII}])");
    return !prose.find(member);
}

/// Such as `shop.Order`, whose parts are drawn apart.
bool is_path(std::string_view name) {
    return contains(name, ".") || contains(name, "::");
}

class PlantumlLabels {
public:
    explicit PlantumlLabels(std::string_view source)
        : source_(source), skeleton_(syntax::read_skeleton(source)),
          spans_(whole_spans(skeleton_.texts, source)), syntax_(syntax::without_comments(source)) {
        for (const TextSpan& span : spans_)
            if (span.role != Role::name && span.role != Role::bare_name)
                syntax_.replace(span.offset, span.size, span.size, ' ');
        static const Pattern member(R"re(::"?(\w+))re");
        for (const Match& match : member.find_all(syntax_))
            members_used_.emplace(match[1]);
    }

    Labels read() {
        add_names();
        for (const TextSpan& span : spans_)
            if (span.role != Role::name)
                add_label(span);
        add_graphs();
        return in_order(std::move(labels_));
    }

private:
    std::string_view text_of(const TextSpan& span) const {
        return source_.substr(span.offset, span.size);
    }

    /// A name is translated wherever it is written, on lines that the skeleton passes over too.
    /// One that is also written without its quotes or brackets is an identifier.
    void add_names() {
        static const Pattern wrapped(
            R"re("([^"\n]*)"|\[([^\[\]\n]*)\]|\(([^()\n]*)\)|(?<!\w):([^:\n]*):|\|([^|\n]*)(?=\|)|\{([^{}:\n]*))re");
        constexpr std::size_t wrappings = 6;
        std::map<std::string_view, std::map<std::size_t, TextSpan>> places;
        for (const TextSpan& span : spans_)
            if (span.role == Role::name)
                places[text_of(span)][span.offset] = span;
        const std::string code = syntax_;
        for (const Match& match : wrapped.find_all(code)) {
            for (std::size_t group = 1; group <= wrappings; ++group) {
                const std::string_view name = trim(match[group]);
                if (const auto found = places.find(name); found != places.end())
                    found->second.try_emplace(
                        start_in(code, name),
                        TextSpan{start_in(code, name), name.size(), Role::name});
            }
        }
        for (const auto& [name, spans] : places)
            for (const auto& [offset, span] : spans)
                syntax_.replace(offset, span.size, span.size, ' ');
        for (const auto& [name, spans] : places)
            if (!is_identifier(name))
                for (const auto& [offset, span] : spans)
                    add_label(span);
    }

    bool is_identifier(std::string_view name) const {
        static const Pattern not_a_name(R"(^(?:\*\w*|H\*?|\w+(?:(?:\.|::)\w+)+)$|\$)");
        return not_a_name.find(name) || std::ranges::count(skeleton_.aliases, name) > 0 ||
               uses_in_syntax(name) > 0;
    }

    int uses_in_syntax(std::string_view word) const {
        const auto is_in_word = [&](std::size_t at) {
            return at < syntax_.size() &&
                   (is_ascii_letter(syntax_[at]) || is_ascii_digit(syntax_[at]) ||
                    syntax_[at] == '_' || (syntax_[at] & 0x80) != 0);
        };
        int uses = 0;
        for (std::size_t at = 0; (at = syntax_.find(word, at)) != std::string::npos;
             at += word.size())
            uses += is_in_word(at - 1) || is_in_word(at + word.size()) ? 0 : 1;
        return uses;
    }

    /// A variable holds words if nothing but labels use it.
    bool holds_words(const TextSpan& value) const {
        static const Pattern assignment(R"re((\$?\w+)\s*\??=\s*"$)re");
        const std::string_view name = assignment.find(line_before(source_, value.offset))[1];
        if (name.empty() || uses_in_syntax(name) > 1 || text_of(value).starts_with('#'))
            return false;
        return !is_one_ascii_word(text_of(value)) ||
               std::ranges::any_of(spans_, [&](const TextSpan& span) {
                   const std::size_t at = text_of(span).find(name);
                   return at != std::string_view::npos && span.role == Role::label &&
                          (at == 0 || !contains(":#", text_of(span).substr(at - 1, 1)));
               });
    }

    bool is_optional(const TextSpan& span) const {
        const std::string_view text = text_of(span);
        const std::string words = words_of(text);
        switch (span.role) {
        case Role::detail:
            return true;
        case Role::member:
            return is_code(words);
        case Role::bare_name:
            return is_one_ascii_word(text) || is_path(text);
        case Role::state:
        case Role::stereotype:
            return is_one_ascii_word(text);
        case Role::variable:
            return !has_letters(words) || !holds_words(span);
        default:
            return !has_letters(words);
        }
    }

    /// "arrow client server": the statement that a label is in.
    std::string context_of(const TextSpan& span) const {
        const auto& statements = skeleton_.statements;
        const auto next =
            std::ranges::upper_bound(statements, span.offset, {}, &syntax::Statement::offset);
        if (next == statements.begin() || std::prev(next)->kind == "diagram")
            return "text";
        std::vector<std::string> parts = std::prev(next)->names;
        parts.insert(parts.begin(), replace_all(std::prev(next)->kind, "`", ""));
        return join(parts, " ");
    }

    /// Whether other lines, of this file or another, may depend on the text as it is written.
    bool must_stay(const TextSpan& span) const {
        const std::string_view text = text_of(span);
        if (span.role == Role::member)
            return std::ranges::any_of(
                members_used_, [&](const std::string& name) { return contains(text, name); });
        if (span.role == Role::argument)
            return uses_in_syntax(text) > 0;
        return span.role == Role::key || span.role == Role::state ||
               span.role == Role::stereotype || (span.role == Role::bare_name && !is_path(text));
    }

    void add_label(const TextSpan& span) {
        static const Pattern word(R"(^\w+$)");
        Label label = label_at(source_, span);
        label.context = context_of(span);
        label.is_optional = is_optional(span);
        label.is_swapped = must_stay(span);
        label.is_bare_name =
            word.find(label.text) && (label.is_swapped || span.role == Role::member);
        label.may_name_element = span.role == Role::argument && !label.is_swapped;
        if (label.is_swapped) {
            label.write = [text = label.text](std::string_view translation) {
                return syntax::escape_label(translation, text, {});
            };
        }
        labels_.push_back(std::move(label));
    }

    void add_graphs() {
        static const Pattern block(R"((?ms)^\s*@startdot[^\n]*\n(.*?)^\s*@end)");
        for (const Match& match : block.find_all(source_)) {
            for (Label& label : graphviz_labels(match[1])) {
                label.offset += start_in(source_, match[1]);
                // The preprocessor reads these lines too. dot reads entities.
                label.write = [write = label.write](std::string_view translation) {
                    std::string text = write(translation);
                    for (const char mark : {'%', '$', '@', '\''})
                        text = replace_all(text, {&mark, 1}, "&#" + std::to_string(mark) + ';');
                    return text;
                };
                labels_.push_back(std::move(label));
            }
        }
    }

    std::string_view source_;
    syntax::Skeleton skeleton_;
    std::vector<TextSpan> spans_;
    std::string syntax_;                 ///< The source with its comments and labels blanked.
    std::set<std::string> members_used_; ///< By notes and arrows, as in `Order::total`.
    Labels labels_;
};

} // namespace

Labels plantuml_labels(std::string_view source) {
    return PlantumlLabels(source).read();
}

} // namespace figrender::catalog
