// Which of the texts that a PlantUML source draws can be translated, and how each is written back.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/added_words.hpp"
#include "catalog/label.hpp"
#include "syntax/escape.hpp"
#include "syntax/scanner.hpp"

#include <algorithm>
#include <map>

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
        R"(<(latex|math)>.*?</\1>|<[^<>]*>|[$%]\w+(?:\([^()]*\)|\.\w+|\[[^\]]*\])*|\\[nlrt]|&#?\w+;|\[\[[^\s\]]*|\w+://\S*)");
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

class PlantumlLabels {
public:
    explicit PlantumlLabels(std::string_view source)
        : source_(source), skeleton_(syntax::read_skeleton(source)),
          spans_(whole_spans(skeleton_.texts, source)), syntax_(syntax::without_comments(source)) {
        for (const TextSpan& span : spans_)
            if (span.role != Role::name && span.role != Role::bare_name)
                syntax_.replace(span.offset, span.size, span.size, ' ');
    }

    Labels read() {
        add_names();
        for (const TextSpan& span : spans_)
            if (span.role == Role::state)
                add_state(span);
            else if (span.role != Role::name)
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
        const std::size_t line_start = source_.rfind('\n', value.offset) + 1;
        const std::string_view name =
            assignment.find(source_.substr(line_start, value.offset - line_start))[1];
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
            return is_one_ascii_word(text);
        case Role::stereotype:
            return is_one_ascii_word(text) || uses_in_syntax(text) > 0;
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

    std::string message_of(const TextSpan& span, const std::string& indentation) const {
        const std::string_view text = text_of(span);
        if (span.role == Role::bare_label && text.starts_with('['))
            return std::string(syntax::bare_name(text));
        return replace_all(span.is_in_block ? std::string(text) : replace_all(text, "\\\n", ""),
                           '\n' + indentation, "\n");
    }

    void add_state(const TextSpan& span) {
        labels_.push_back(added_name(std::string(text_of(span)), span.offset));
        labels_.back().size = span.size;
    }

    void add_label(const TextSpan& span) {
        syntax::Surroundings place =
            syntax::surroundings_of(source_, span.offset, span.size, span.is_in_block);
        const std::string text = message_of(span, place.indentation);
        const bool needs_quotes = span.role == Role::bare_label || span.role == Role::bare_name;
        if (needs_quotes)
            place.reserved = "\"";
        else if (span.role == Role::member)
            place.reserved = "{}=";
        else if (span.role == Role::variable)
            place.reserved = "\"'()[]|;"; // Whatever may end the labels that it is used in.
        else if (span.role == Role::name)
            place.reserved += ".:"; // These would put the element in a package.
        const std::string alias = span.role == Role::bare_name ? " as " + text : "";
        labels_.push_back({.offset = span.offset,
                           .size = span.size,
                           .text = text,
                           .context = context_of(span),
                           .is_name = span.role == Role::name,
                           .is_optional = is_optional(span),
                           .write = [=](std::string_view translation) {
                               const std::string escaped =
                                   syntax::escape_label(translation, text, place);
                               return needs_quotes ? '"' + escaped + '"' + alias : escaped;
                           }});
        if (span.is_in_block)
            allow_one_line_in_tree(labels_.back());
    }

    /// A WBS takes `**:text;` only if it has several lines, so a translation of one is `** text`.
    void allow_one_line_in_tree(Label& label) const {
        static const Pattern opening(R"(^\s*[-+*]+(?:\[#[^\]]*\]|\(\w+\)|[<>_])*(:\s*)$)");
        const std::size_t line_start = source_.rfind('\n', label.offset) + 1;
        const std::string colon(
            opening.find(source_.substr(line_start, label.offset - line_start))[1]);
        const std::size_t block = source_.rfind("@start", label.offset);
        if (colon.empty() || block == std::string_view::npos ||
            !source_.substr(block).starts_with("@startwbs") ||
            !source_.substr(label.offset + label.size).starts_with(';'))
            return;
        label.offset -= colon.size();
        label.size += colon.size() + 1;
        label.write = [colon, write = label.write](std::string_view translation) {
            const std::string text = write(translation);
            return contains(text, "\n") ? colon + text + ';' : ' ' + text;
        };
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
    std::string syntax_; ///< The source with its comments and labels blanked.
    Labels labels_;
};

} // namespace

Labels plantuml_labels(std::string_view source) {
    return PlantumlLabels(source).read();
}

} // namespace figrender::catalog
