#include "producers/plantuml/reading/creole.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

using Kind = CreoleToken::Kind;

struct Rule {
    Kind kind;
    const char* syntax; ///< Its one group is `inner`.
};

/// Of two that start at one place, the first is taken.
constexpr Rule rules[] = {
    // \n  %newline()
    {Kind::line_break, R"(\\[nlrt]()|%(?:n|newline|breakline)\(\))"},
    // ~*  \u00e9
    {Kind::escaped, R"(~([^\w\s~]|_)|\\u\p{XDigit}{4})"},
    // **  //
    {Kind::emphasis, R"(()(?:\*\*|//|__|~~))"},
    // ""size()""
    {Kind::code, R"re(""(.+?)"")re"},
    // [[https://example.org{a tooltip} the words]], which a member has within a third bracket
    {Kind::link,
     R"(\[\[(?!\[)(?:[^\s\]{]*+(?:\{[^}]*\})?\s+((?:(?!\[\[).)+?)|(?:(?!\[\[).)*?)\]\])"},
    // https://example.org
    {Kind::url, R"(()(?:(?<![A-Za-z0-9])|(?<=\\[nlrt])))"
                R"([A-Za-z0-9]++://(?:(?!</)[^\s\\，。；：、（）])*+)"},
    // $order.lines[0]  %upper($name)  %page%
    {Kind::variable, R"(()(?:\$[\p{L}_]\w*+|%[A-Za-z_][A-Za-z0-9_]*+(?:%(?![A-Za-z_]))?))"
                     R"((?:\((?:[^()]|\([^()]*+\))*+\)|\.\w++|\[[^\]]*+\])*+)"},
    // <math>x^2</math>
    {Kind::formula, R"(()(?:<latex>.*?</latex>|<math>.*?</math>))"},
    // <img:logo.png>, and the other tags that read a file or start another language
    {Kind::embedding, R"(()(?i:<(?:img|code|style|qrcode|latex|math)\b[^>]*+>?))"},
    // <U+0024>  &#36;
    {Kind::character, R"(()(?:<U\+\w++>|&#?\w++;))"},
    // <&heart>  <$sprite>  <:smile:>, and <#red> for the colour of a cell
    {Kind::icon, R"(()<[&$:#][^<>]*+>)"},
    // <b>  </color>  <size:12>
    {Kind::formatting, R"(()</?(?:[biuswlrc]|color|back|size|font|su[bp]|strike|del|plain|text|)"
                       R"(left|right|center|space)\b[^<>]*+>)"},
    // <String>, which is drawn as it is
    {Kind::other_tag, R"(()<[\p{ASCII}&&[^<>]][^<>]*+>)"},
};

/// Each rule has two groups in it: the whole token, and `inner`.
std::string token_syntax() {
    std::vector<std::string> choices;
    for (const Rule& rule : rules)
        choices.push_back('(' + std::string(rule.syntax) + ')');
    return join(choices, "|");
}

CreoleToken token_of(const Match& match) {
    std::size_t rule = 0;
    while (match[2 * rule + 1].empty())
        ++rule;
    return {rules[rule].kind, match[0], match[2 * rule + 2]};
}

/// Blanks `part` of `whole` in `copy`, which has the same offsets.
void blank(std::string& copy, std::string_view whole, std::string_view part) {
    copy.replace(start_in(whole, part), part.size(), part.size(), ' ');
}

struct ProseWriter {
    std::string_view source;
    Prose prose;

    void copy(std::string_view written) {
        prose.text += written;
        for (std::size_t i = 0; i < written.size(); ++i)
            prose.offsets.push_back(start_in(source, written) + i);
    }

    void put_instead(std::string_view written, std::string_view drawn) {
        prose.text += drawn;
        prose.offsets.resize(prose.text.size(), start_in(source, written));
    }

    /// Only the words at the edges of code matter: they meet the prose around it.
    void add_code(std::string_view code) {
        static const Pattern edges(R"(^([A-Za-z0-9_]*+)(.*?)([A-Za-z0-9_]*+(?:\(\))?)$)");
        const Match match = edges.find(code);
        copy(match[1]);
        if (!match[2].empty())
            put_instead(match[2], not_prose);
        copy(match[3]);
    }

    void add(std::string_view creole) {
        for (const auto& [kind, written, inner] : tokenize_creole(creole)) {
            if (kind == Kind::text) {
                copy(written);
            } else if (kind == Kind::line_break) {
                put_instead(written, "\n");
            } else if (kind == Kind::code) {
                add_code(inner);
            } else if (kind == Kind::other_tag) {
                copy(written.substr(0, 1));
                add(written.substr(1));
            } else if (!inner.empty()) {
                add(inner);
            } else if (kind != Kind::emphasis && kind != Kind::formatting) {
                put_instead(written, not_prose);
            }
        }
    }
};

/// Each level reads the rest of its token again, so `depth` limits them.
std::string words_within(std::string_view label, int depth) {
    std::string words(label);
    // Of `token`, only the words from `start` on are left.
    const auto keep_from = [&](std::string_view token, std::size_t start) {
        blank(words, label, token);
        if (start < token.size() && depth > 0)
            words.replace(start_in(label, token) + start, token.size() - start,
                          words_within(token.substr(start), depth - 1));
    };
    for (const auto& [kind, written, inner] : tokenize_creole(label)) {
        if (kind == Kind::code)
            keep_from(inner, 0);
        else if (kind == Kind::link) // Its tooltip counts too.
            keep_from(written, written.find_first_of(" ]"));
        else if (kind == Kind::variable && std::ranges::count(written, '(') > 1)
            keep_from(written, written.find('(')); // A call within a call may join words to it.
        else if (kind != Kind::text && kind != Kind::emphasis && kind != Kind::escaped)
            blank(words, label, written);
    }
    return words;
}

} // namespace

std::vector<CreoleToken> tokenize_creole(std::string_view text) {
    static const Pattern markup(token_syntax());
    std::vector<CreoleToken> tokens;
    std::size_t done = 0;
    const auto add_text_up_to = [&](std::size_t end) {
        if (end > done)
            tokens.push_back({Kind::text, text.substr(done, end - done)});
    };
    for (const Match& match : markup.find_all(text)) {
        add_text_up_to(start_in(text, match[0]));
        tokens.push_back(token_of(match));
        done = end_in(text, match[0]);
    }
    add_text_up_to(text.size());
    return tokens;
}

CreoleToken first_creole_token(std::string_view text) {
    static const Pattern markup("^(?:" + token_syntax() + ')');
    const Match match = markup.find(text);
    return match ? token_of(match) : CreoleToken{Kind::text, text.substr(0, 1)};
}

std::string blank_creole(std::string_view text, std::initializer_list<Kind> kinds) {
    std::string rest(text);
    for (const CreoleToken& token : tokenize_creole(text)) {
        if (std::ranges::count(kinds, token.kind) > 0)
            blank(rest, text, token.written);
        else if (!token.inner.empty())
            rest.replace(start_in(text, token.inner), token.inner.size(),
                         blank_creole(token.inner, kinds));
    }
    return rest;
}

std::string words_of(std::string_view label) {
    constexpr int deepest = 8;
    return words_within(label, deepest);
}

Prose prose_of(std::string_view source, std::string_view creole) {
    ProseWriter writer{source};
    writer.add(creole);
    return writer.prose;
}

} // namespace figrender::plantuml
