#include "producers/plantuml/translation.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/reading/escape.hpp"
#include "producers/plantuml/reading/labels.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {

using catalog::Label;

std::string Translation::translate(const std::string& path, const std::string& text) {
    if (most_entries_ == 0 || !task_.translator.applies_to(path))
        return text;
    const Skeleton skeleton = read_skeleton(text);
    catalog::Original original{path, text,
                               labels_of(text, skeleton, task_.source.languages.front())};
    catalog::Messages messages = task_.translator.look_up(original);
    limit(original, messages);
    note_swaps(original, messages);
    names_.add(original, messages, skeleton);
    check_arguments(original, messages);
    for (Label& label : original.labels)
        if (label.is_spliced() && label.kind != Label::Kind::name)
            keep_from_swapping(label);
    return splice_keeping_structure(
        task_, original, messages, skeleton,
        "reword it, or write its punctuation as <U+XXXX>, such as <U+002D> for -");
}

void Translation::limit(const catalog::Original& original, catalog::Messages& messages) {
    std::set<const catalog::Message*> used(entries_.begin(), entries_.end());
    for (std::size_t i = 0; i < messages.size(); ++i) {
        if (!messages[i] || !original.labels[i].is_spliced() || used.contains(messages[i]))
            continue;
        if (entries_.size() < most_entries_)
            used.insert(entries_.emplace_back(messages[i]));
        else
            messages[i] = nullptr;
    }
}

void Translation::note_swaps(const catalog::Original& original, const catalog::Messages& messages) {
    const auto note = [&](const std::string& context, const Label& label,
                          const catalog::Message& message) {
        if (swaps_.try_emplace({context, label.text}, task_.translator.write(label, message))
                .second)
            swapped_messages_.push_back(&message);
    };
    for (std::size_t i = 0; i < messages.size(); ++i)
        if (const Label& label = original.labels[i]; messages[i] && !label.is_spliced())
            note(label.kind == Label::Kind::added_word ? label.context
                                                       : catalog::name_context.text(),
                 label, *messages[i]);
    // Which words PlantUML adds was only a guess, so all those of the file's own catalog count.
    const catalog::Lookup lookup = task_.translator.catalogs_of(original.path);
    for (const catalog::ContextWord context : catalog::added_word_contexts)
        for (const catalog::Message* message : lookup.all_beside(context))
            if (message->changes_words())
                note(message->context, added_word(message->context, message->text), *message);
}

/// A translation that is spelt like one of the source's names must not be swapped in its turn.
void Translation::keep_from_swapping(Label& label) const {
    label.write = [this, write = std::move(label.write)](std::string_view translation) {
        if (!swaps_.contains({catalog::name_context.text(), std::string(translation)}))
            return write(translation);
        std::size_t second = 0;
        const std::string first = escape_character(next_code_point(translation, second));
        return write(first + std::string(translation.substr(second)));
    };
}

/// Either file may be read first, so this looks at the arguments of all files so far.
void Translation::check_arguments(const catalog::Original& original,
                                  const catalog::Messages& messages) {
    for (std::size_t i = 0; i < messages.size(); ++i)
        if (const Label& label = original.labels[i];
            messages[i] && label.kind == Label::Kind::argument)
            translated_arguments_.try_emplace(label.text, Argument{original.path, messages[i]});
    for (const auto& [word, argument] : translated_arguments_) {
        const auto named = names_.renamings().find(word);
        if (named == names_.renamings().end() || named->second.file == argument.file ||
            named->second.message)
            continue;
        throw InputError(task_.translator.at_message(
            *argument.message,
            {.message = fmt::format("'{}' also names an element of another file, so "
                                    "this translation may make a second one",
                                    word),
             .hint = "repeat the msgid here, and translate the name in " +
                     task_.translator.catalogs_of(named->second.file).home()}));
    }
}

void Translation::blame_swap(Diagnostic& diagnostic, std::string_view text) const {
    for (const catalog::Message* message : swapped_messages_)
        if (contains(message->translation, text))
            diagnostic = task_.translator.at_message(*message, diagnostic);
}

} // namespace figrender::plantuml
