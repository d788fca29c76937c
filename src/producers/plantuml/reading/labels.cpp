// Which of the texts that a PlantUML source draws can be translated.

#include "producers/plantuml/reading/labels.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/graphviz/reading/labels.hpp"
#include "producers/plantuml/reading/added_words.hpp"
#include "producers/plantuml/reading/creole.hpp"
#include "producers/plantuml/reading/escape.hpp"
#include "producers/plantuml/reading/rewriting.hpp"
#include "producers/plantuml/reading/scanner.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace figrender::plantuml {
namespace {

using catalog::has_letters;
using catalog::is_one_ascii_word;
using catalog::Label;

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

/// A start, an end or a history of states, as in `[*]` and `[H]`, or a name that a variable gives.
bool is_never_drawn(std::string_view name) {
    static const Pattern pseudostate(R"(^(?:\*\w*|H\*?)$)");
    return pseudostate.find(name) || contains(name, "$");
}

/// A graph without the lines that the preprocessor takes out, in which a `<` opens no string.
std::string as_dot_sees(std::string_view graph) {
    static const Pattern comment_or_condition(
        R"((?m)^[ \t]*(?:/'(?s:.*?)'/|(?:'|!(?:if|elseif|while|assert)\b).*))");
    return comment_or_condition.blank_in(graph);
}

class PlantumlLabels {
public:
    PlantumlLabels(std::string_view source, const Skeleton& skeleton)
        : source_(source), skeleton_(skeleton), spans_(whole_spans(skeleton_.texts, source)),
          syntax_(without_comments(source)) {
        for (const TextSpan& span : spans_)
            if (span.role != Role::name && span.role != Role::bare_name)
                syntax_.replace(span.offset, span.size, span.size, ' ');
        static const Pattern member(R"re(::"?(\w+))re");
        for (const Match& match : member.find_all(syntax_))
            members_used_.emplace(match[1]);
    }

    catalog::Labels read() {
        add_names();
        for (const TextSpan& span : spans_)
            if (span.role != Role::name)
                add_label(span);
        for (const Diagram& diagram : skeleton_.diagrams)
            if (diagram.type == "dot")
                add_graph(diagram);
        labels_ = catalog::in_order(std::move(labels_));
        add_implied_names();
        return std::move(labels_);
    }

private:
    std::string_view text_of(const TextSpan& span) const {
        return source_.substr(span.offset, span.size);
    }

    /// A name is translated wherever it is written, on lines that the skeleton passes over too.
    /// One that is also written without its quotes or brackets is an identifier.
    void add_names() {
        // "name", [name], (name), :name:, |name| or {name
        static const Pattern wrapped(
            R"re("([^"\n]*)"|\[([^\[\]\n]*)\]|\(([^()\n]*)\)|(?<!\w):([^:\n]*):|\|([^|\n]*)(?=\|)|\{([^{}:\n]*))re");
        std::map<std::string_view, std::map<std::size_t, TextSpan>> places;
        for (const TextSpan& span : spans_)
            if (span.role == Role::name)
                places[text_of(span)][span.offset] = span;
        const std::string code = syntax_;
        for (const Match& match : wrapped.find_all(code)) {
            const std::string_view name = trim(match.first_group());
            if (const auto found = places.find(name); found != places.end())
                found->second.try_emplace(start_in(code, name),
                                          TextSpan{start_in(code, name), name.size(), Role::name});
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
        static const Pattern path(R"(^\w+(?:(?:\.|::)\w+)+$)");
        return is_never_drawn(name) || path.find(name) ||
               std::ranges::count(skeleton_.aliases, name) > 0 || uses_in_syntax(name) > 0;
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
        const auto next = std::ranges::upper_bound(statements, span.offset, {}, &Statement::offset);
        if (next == statements.begin() || std::prev(next)->kind == "diagram")
            return catalog::text_context.text();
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
        Label label = label_at(source_, skeleton_, span);
        label.context = context_of(span);
        if (span.role == Role::name)
            label.kind = Label::Kind::name;
        else if (must_stay(span))
            label.kind = Label::Kind::kept;
        else if (span.role == Role::argument)
            label.kind = Label::Kind::argument;
        if (is_optional(span)) {
            const bool is_name = (label.kind == Label::Kind::kept || span.role == Role::member) &&
                                 word.find(label.text) && has_letters(label.text);
            label.asked = is_name ? Label::Asked::with_names : Label::Asked::never;
        }
        if (label.kind == Label::Kind::kept) {
            label.write = [text = label.text](std::string_view translation) {
                return escape_label(translation, text, {});
            };
        }
        labels_.push_back(std::move(label));
    }

    /// The preprocessor may yet mend a label that cannot be read. If not, dot says what is wrong.
    void add_graph(const Diagram& diagram) {
        const std::string graph =
            as_dot_sees(source_.substr(diagram.start, diagram.end - diagram.start));
        for (Label& label : graphviz::labels_of(graph).value) {
            label.offset += diagram.start;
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

    /// The drawn names that no label covers, as in `Buyer -> Shop`.
    void add_implied_names() {
        static const Pattern path(R"(^(\w+(?:\.\w+)*)(?:::.*)?$)");
        std::set<std::string> known(skeleton_.aliases.begin(), skeleton_.aliases.end());
        for (const Label& label : labels_)
            if (label.kind == Label::Kind::name || label.kind == Label::Kind::kept)
                known.insert(label.text);

        const auto add = [&](std::string_view name) {
            if (is_never_drawn(name) || !known.emplace(name).second)
                return;
            Label& label = labels_.emplace_back(
                added_word(catalog::verbatim_context.text(), std::string(name)));
            label.offset = start_in(source_, name);
            label.kind = Label::Kind::implied_name;
            label.asked = catalog::asked_as_name(name);
        };
        // `shop.Order` is drawn as `Order`, in a package `shop`.
        for (const TextSpan& span : skeleton_.mentions)
            for (const std::string_view part : words(path.find(text_of(span))[1], "."))
                add(part);
        for (const TextSpan& span : skeleton_.texts)
            if (span.role == Role::name)
                add(text_of(span));
    }

    std::string_view source_;
    const Skeleton& skeleton_;
    std::vector<TextSpan> spans_;
    std::string syntax_;                 ///< The source with its comments and labels blanked.
    std::set<std::string> members_used_; ///< By notes and arrows, as in `Order::total`.
    catalog::Labels labels_;
};

} // namespace

catalog::Labels labels_of(std::string_view source, const Skeleton& skeleton,
                          const std::string& language) {
    catalog::Labels labels = PlantumlLabels(source, skeleton).read();
    if (!language.empty())
        for (const auto& more :
             {calendar_words(source, skeleton, language), c4_words(source, language)})
            labels.insert(labels.end(), more.begin(), more.end());
    return labels;
}

} // namespace figrender::plantuml
