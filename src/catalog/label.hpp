#pragma once

#include "catalog/contexts.hpp"

#include <functional>
#include <vector>

namespace figrender::catalog {

/// One place in a source that holds words.
struct Label {
    enum class Kind {
        text,
        /// Other lines call an element by it. So it has one translation, which no other name has.
        name,
        /// One word that a macro takes. It may name an element of another file.
        argument,
        /// Other lines depend on it as it is written, so it is translated only as it is drawn.
        kept,
        /// The same for a name that is never declared, as in `Buyer -> Shop`.
        implied_name,
        /// The tool draws it of its own accord, as it does the months above a Gantt chart.
        added_word,
    };

    /// Whether `translate` asks for it. One that is not asked for can still be translated.
    enum class Asked {
        always,
        with_names, ///< An identifier that is drawn, such as `Shop` or `Idle`.
        never,      ///< A number, an address or code.
        /// Words that need no translating, such as hidden ones. An entry with no `msgctxt` serves
        /// them.
        if_listed,
    };

    std::size_t offset = 0;
    std::size_t size = 0;
    std::string text;    ///< As its author wrote it: the `msgid`.
    std::string context; ///< The `msgctxt` that picks it from others with the same text.
    Kind kind = Kind::text;
    Asked asked = Asked::always;

    /// What a new entry starts with, where there is only one right answer.
    std::string usual_translation;

    /// What to write in its place to draw a translation. Throws InputError, with no location.
    std::function<std::string(std::string_view)> write;

    /// What it is drawn from, if that is not one place that holds `text`. A catalog may translate
    /// these instead, and `join` then makes one translation from a text for each.
    std::vector<Label> pieces;
    std::function<std::string(const std::vector<std::string>&)> join;

    /// Of a drawing's label, about how many ems of text its place holds. 0 if that is not known.
    double room = 0;

    bool is_optional() const { return asked != Asked::always; }

    /// Whether its translation takes its place in the source.
    bool is_spliced() const { return is_written() && kind != Kind::kept; }

    /// Whether one place in the source holds it. Lint does not miss the entry of any other.
    bool is_written() const { return kind != Kind::implied_name && kind != Kind::added_word; }

    /// Whether it may be translated otherwise than the other labels with its text.
    bool can_be_parted() const {
        return is_spliced() && kind != Kind::name && asked != Asked::if_listed;
    }

    bool is_asked(bool asks_for_names) const {
        return asked == Asked::always || (asks_for_names && asked == Asked::with_names);
    }

    /// `context` without the number that `in_order` may have given it.
    std::string statement() const { return context.substr(0, context.rfind(" #")); }

    /// The `msgctxt` of the entry that serves every label with this text.
    std::string shared_context() const;

    /// That one, and any other that serves them all.
    std::vector<std::string> general_contexts() const;

    /// Each `msgctxt` that its entry may have, the most particular first.
    std::vector<std::string> contexts() const;
};

using Labels = std::vector<Label>;

/// A file and its labels.
struct Original {
    std::string path;
    std::string text;
    Labels labels;

    /// If no file holds `text`, the picture that a translator can look at instead.
    std::string picture;

    const std::string& reference() const { return picture.empty() ? path : picture; }
};

/// Sorts labels, and numbers the contexts of those that have the same text and context.
Labels in_order(Labels labels);

/// A source in Chinese, Japanese or Korean has its other words there because they need no
/// translating. For such a `language`, this stops asking for them.
void ask_only_for_cjk(Labels& labels, std::string_view language);

bool has_letters(std::string_view text);

/// Whether `text` is one word of ASCII, as identifiers are.
bool is_one_ascii_word(std::string_view text);

/// For a name that is drawn. Unless it is one word of ASCII, it is prose.
Label::Asked asked_as_name(std::string_view name);

} // namespace figrender::catalog
