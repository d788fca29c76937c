#pragma once

// The words that a `msgctxt` starts with. Users' catalogs hold them, so none may change or go.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace figrender::catalog {

struct ContextMeaning {
    std::string_view word;
    std::string_view meaning; ///< What such a label is, for a translator who cannot see the source.
};

inline constexpr auto context_words = std::to_array<ContextMeaning>({
    // In any kind of source.
    {"name", "name of an element"},
    {"text", "text in the picture"},
    {"title", "title"},
    {"verbatim", "code or a number"},
    // PlantUML's statements, and the words that it adds.
    {"action", "step of a flow"},
    {"arrow", "label of an arrow"},
    {"block", "heading of a group"},
    {"branch", "condition or branch"},
    {"change of state", "change of state"},
    {"connector", "connector"},
    {"declaration", "name of an element"},
    {"description", "description"},
    {"divider", "divider"},
    {"embedded diagram", "text of an embedded diagram"},
    {"entry", "key or value"},
    {"instant", "point in time"},
    {"lane", "heading of a lane"},
    {"legend", "legend"},
    {"member", "line inside an element"},
    {"node", "label of a node"},
    {"note", "note"},
    {"reference", "reference to another diagram"},
    {"separator", "separator"},
    {"task", "task"},
    {"C4", "word of C4's legend"},
    {"month", "month"},
    {"short month", "month, abbreviated"},
    {"weekday", "day of the week, abbreviated"},
    // Drawings.
    {"desc", "description that is not drawn"},
    {"aria-label", "name for screen readers"},
    // Specs.
    {"box", "title of a box"},
    {"cell", "cell of a grid"},
    {"corner", "corner of a grid"},
    {"dimension", "dimension of a grid"},
    {"edge", "label of an arrow"},
    {"group", "heading of a group"},
    {"header", "header of a grid"},
    {"layer", "heading of a layer"},
    {"line", "line inside a box"},
    {"mark", "label of a part of a grid"},
});

/// One of `context_words`. Any other does not compile. A context may also start with a word of the
/// source itself, such as a keyword or the name of a macro or a node.
class ContextWord {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): a literal is how a word is written.
    consteval ContextWord(const char* word) : word_(word) {
        if (std::ranges::find(context_words, word_, &ContextMeaning::word) == context_words.end())
            throw "this word is not in context_words";
    }

    std::string text() const { return std::string(word_); }
    friend bool operator==(ContextWord word, std::string_view text) { return word.word_ == text; }

private:
    std::string_view word_;
};

/// For texts that are not asked for, so that translating a word does not also change an identifier
/// that is spelt like it.
inline constexpr ContextWord verbatim_context = "verbatim";

inline constexpr ContextWord name_context = "name";
inline constexpr ContextWord text_context = "text";
inline constexpr ContextWord weekday_context = "weekday";
inline constexpr ContextWord month_context = "month";
inline constexpr ContextWord short_month_context = "short month";
inline constexpr ContextWord c4_context = "C4";

/// Of the words that a tool draws of its own accord.
inline constexpr std::array added_word_contexts{weekday_context, month_context, short_month_context,
                                                c4_context};

/// Such a translation says nothing about other labels with its text: `May`, `Mar`, `We`.
inline bool is_calendar(std::string_view context) {
    return weekday_context == context || month_context == context || short_month_context == context;
}

} // namespace figrender::catalog
