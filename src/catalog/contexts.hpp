#pragma once

// The words that a `msgctxt` starts with. Users' catalogs hold them, so none may change or go.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace figrender::catalog {

inline constexpr auto context_words = std::to_array<std::string_view>(
    {// In any kind of source.
     "name", "text", "title", "verbatim",
     // PlantUML's statements, and the words that it adds.
     "action", "arrow", "block", "branch", "change of state", "connector", "declaration",
     "description", "divider", "embedded diagram", "entry", "instant", "lane", "legend", "member",
     "node", "note", "reference", "separator", "task", "C4", "month", "short month", "weekday",
     // Drawings.
     "desc", "aria-label",
     // Specs.
     "box", "cell", "corner", "dimension", "edge", "header", "layer", "line", "mark"});

/// One of `context_words`. Any other does not compile. A context may also start with a word of the
/// source itself, such as a keyword or the name of a macro or a node.
class ContextWord {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): a literal is how a word is written.
    consteval ContextWord(const char* word) : word_(word) {
        if (std::ranges::find(context_words, word_) == context_words.end())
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

/// Such a translation says nothing about other labels with its text: `May`, `Mar`, `We`.
inline bool is_calendar(std::string_view context) {
    return weekday_context == context || month_context == context || short_month_context == context;
}

} // namespace figrender::catalog
