#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender::catalog {

/// The `msgctxt` of texts that are not asked for, so that translating a word does not also change
/// an identifier that is spelt like it.
inline constexpr std::string_view verbatim_context = "verbatim";

/// One place in a source that holds words.
struct Label {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::string text;    ///< As its author wrote it: the `msgid`.
    std::string context; ///< The `msgctxt` that picks it from others with the same text.

    /// Other lines call an element by it, so it has one translation, which no other name may have.
    bool is_name = false;

    /// It looks like an identifier, a number or code. It can be translated, but is not asked for.
    bool is_optional = false;

    /// It is one word, by which something is called.
    bool is_bare_name = false;

    /// A macro takes it, and no other line of its own file uses it as a name.
    bool may_name_element = false;

    /// The source must keep it, or does not hold it, so PlantUML swaps in the translation as it
    /// draws.
    bool is_swapped = false;

    /// No one place in the source holds it. `translate` asks for it, but lint does not miss it.
    bool is_added = false;

    /// What a new entry starts with, where there is only one right answer.
    std::string usual_translation;

    /// What to write in its place to draw a translation. Throws InputError, with no location.
    std::function<std::string(std::string_view)> write;

    /// The `msgctxt` of the entry that serves every label with this text.
    std::string_view shared_context() const;

    /// Each `msgctxt` that its entry may have, the most particular first.
    std::vector<std::string_view> contexts() const;
};

using Labels = std::vector<Label>;

/// A file and its labels.
struct Original {
    std::string path;
    std::string text;
    Labels labels;
};

// These give a source's labels in order. They are lenient: a mistake is for the producer to find.
Labels plantuml_labels(std::string_view source);
Labels graphviz_labels(std::string_view source);
Labels svg_labels(std::string_view source);

/// The labels between the tags of XML or HTML, which starts at `offset` in its source.
enum class Markup { svg, graphviz };
Labels markup_labels(std::string_view markup, std::size_t offset, Markup dialect);

/// Sorts labels, and numbers the contexts of those that have the same text and context.
Labels in_order(Labels labels);

/// Whether it is a name such as `Shop` or `Idle`: not asked for, but safe to translate.
bool is_drawn_identifier(const Label& label);

bool has_letters(std::string_view text);

/// Whether `text` is one word of ASCII, as identifiers are.
bool is_one_ascii_word(std::string_view text);

} // namespace figrender::catalog
