#include "catalog/translator.hpp"

#include "base/line_index.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/pieces.hpp"

#include <fmt/format.h>

#include <set>

namespace figrender::catalog {
namespace {

int line_ends_in(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

bool is_control(char32_t character) {
    return (character < ' ' && character != '\n' && character != '\t') ||
           (character >= 0x7F && character < 0xA0) || character == 0x2028 || character == 0x2029;
}

} // namespace

bool Translator::applies_to(const std::string& path) const {
    if (!source_.original)
        return false;
    const auto included = source_at(project_, path);
    return path == source_.file() || !included || included->is_language_neutral ||
           included->languages != source_.languages;
}

Lookup Translator::catalogs_of(const std::string& path) const {
    if (path != source_.file())
        return lookup_for(project_, path, source_.languages.front(), shelf_, &reader_);
    if (!shelf_.open(source_.path, &reader_))
        reader_.read_source_bytes(source_.path); // It must exist, and this says why it does not.
    return lookup_for(project_, source_, shelf_, &reader_);
}

void Translator::open(const Original& original, File& file) {
    file.text = original.text;
    file.lookup = catalogs_of(original.path);
    const auto source = source_at(project_, original.path);
    // A file with no catalog that is not among the sources is someone else's library.
    const bool is_ours = file.lookup.beside.catalog || file.lookup.shared.catalog || source;

    Labels labels = as_listed_in(file.lookup, original.labels);
    ask_only_for_cjk(labels, source.value_or(*source_.original).languages.front());
    if (is_ours)
        warn_of_untranslated(original, labels, file.lookup);
    for (const Label& label : labels)
        account_for(original.path, label, file.lookup, is_ours);
    for (const ContextWord context : added_word_contexts)
        for (const Message* message : file.lookup.all_beside(context))
            if (message->is_translated())
                accounted_texts_.push_back(message->translation);
}

void Translator::account_for(const std::string& path, const Label& label, const Lookup& lookup,
                             bool is_ours) {
    const Message* const message = lookup.find(label);
    if (message && message->changes_words()) {
        accounted_texts_.push_back(message->translation);
        return;
    }
    if (!message && !label.is_optional() && !(is_ours && label.is_written())) {
        unlisted_labels_.emplace_back(path, label);
        return;
    }
    accounted_texts_.push_back(label.text);
    for (const Label& piece : label.pieces)
        accounted_texts_.push_back(piece.text);
}

Messages Translator::look_up(const Original& original) {
    const auto [entry, is_new] = files_.try_emplace(original.path);
    File& file = entry->second;
    if (is_new)
        open(original, file);

    // Until they are spliced in, the translations are where their labels are.
    file.translated = original.text;
    file.placed.clear();
    const LineIndex lines(original.text);
    Messages messages;
    for (const Label& label : original.labels) {
        auto joined = joined_entry(file.lookup, label);
        if (joined)
            accounted_texts_.push_back(joined->translation);
        const Message* const message =
            joined ? &file.joined.emplace_back(std::move(*joined)) : file.lookup.find(label);
        const bool changes = message && message->changes_words();
        messages.push_back(changes ? message : nullptr);
        if (const int line = lines.line_at(label.offset); changes && label.is_spliced())
            file.placed.push_back({message, label.offset, line, line, line});
    }
    return messages;
}

std::string Translator::splice(const Original& original, const Messages& messages) {
    File& file = files_.at(original.path);
    file.placed.clear();
    const LineIndex lines(original.text);
    std::string text;
    std::size_t copied = 0;
    int lines_added = 0;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Label& label = original.labels[i];
        if (!messages[i] || !label.is_spliced() || label.offset < copied)
            continue;
        text.append(original.text, copied, label.offset - copied);
        copied = label.offset + label.size;

        const std::string written = write(label, *messages[i]);
        const int line_in_source = lines.line_at(label.offset);
        const int first_line = line_in_source + lines_added;
        const int last_line = first_line + line_ends_in(written);
        lines_added = last_line - lines.line_at(copied);
        file.placed.push_back(
            {messages[i], text.size(), first_line, last_line, line_in_source, lines_added});
        text += written;
    }
    return file.translated = text.append(original.text, copied);
}

std::string Translator::write(const Label& label, const Message& message) const try {
    const std::string_view translation = trim(message.translation);
    if (translation.empty())
        throw InputError({}, "this translation is only white space",
                         "write the words, or repeat the msgid to keep them");
    for (const char32_t character : to_code_points(translation))
        if (is_control(character))
            throw InputError(
                {}, "this translation has the control character " + code_point_name(character),
                R"(remove it; in a catalog, a backslash is written \\)");
    return label.write(translation);
} catch (const InputError& error) {
    throw InputError(at_message(message, error.diagnostic()));
}

void Translator::warn_of_untranslated(const Original& original, const Labels& labels,
                                      const Lookup& lookup) {
    const Label* first = nullptr;
    std::set<std::string> texts;
    for (const Label& label : labels) {
        if (is_untranslated(label, lookup.find(label))) {
            first = first ? first : &label;
            texts.insert(label.text);
        }
    }
    if (!first)
        return;

    const Message* const message = lookup.find(*first);
    const std::string& language = source_.languages.front();
    warnings_.push_back(
        {.severity = Severity::warning,
         .location =
             message ? message->location : locate(original.path, original.text, first->offset),
         .message = fmt::format(
             "{}{} not translated into {}, and so drawn as in the source",
             quote_string(first->text),
             texts.size() > 1 ? " and " + count_of(texts.size() - 1, "more label") + " are" : " is",
             language),
         .hint = fmt::format(
             "run `figrender translate --to {}`, then fill in the empty and fuzzy entries of {}",
             language, message ? message->location.path : lookup.home()),
         .source_line = message ? source_line_of(*message) : "",
         .rule = "untranslated"});
}

void Translator::relocate(Diagnostic& diagnostic) const {
    for (Location& includer : diagnostic.included_from)
        includer = in_source(includer);
    const auto found = files_.find(diagnostic.location.path);
    if (found == files_.end())
        return;
    const File& file = found->second;
    const Location place = diagnostic.location;
    const std::size_t offset = offset_of(file.translated, place.line, place.column);
    const Placed* blamed = nullptr;
    for (const Placed& placed : file.placed)
        if (placed.first_line <= place.line && place.line <= placed.last_line &&
            (!blamed || placed.offset <= offset))
            blamed = &placed;
    if (blamed) {
        diagnostic = at_message(*blamed->message, diagnostic);
        diagnostic.included_from.insert(diagnostic.included_from.begin(),
                                        {place.path, blamed->line_in_source});
    } else {
        diagnostic.location = in_source(place);
        diagnostic.source_line = line_of(file.text, diagnostic.location.line);
    }
}

Location Translator::in_source(Location place) const {
    int lines_added = 0;
    if (const auto found = files_.find(place.path); found != files_.end())
        for (const Placed& placed : found->second.placed)
            if (placed.last_line < place.line)
                lines_added = placed.lines_added;
    place.line -= lines_added;
    return place;
}

std::string Translator::source_line_of(const Message& message) const {
    return shelf_.open(message.location.path)->index()[message.location.anchor].source_line;
}

Diagnostic Translator::at_message(const Message& message, Diagnostic diagnostic) const {
    diagnostic.location = message.location;
    diagnostic.source_line = source_line_of(message);
    return diagnostic;
}

} // namespace figrender::catalog
