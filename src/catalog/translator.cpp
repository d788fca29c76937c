#include "catalog/translator.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "syntax/escape.hpp"
#include "syntax/skeleton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::catalog {
namespace {

int line_ends_in(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

/// The statements of a diagram, with each name replaced by the order in which it first appears.
std::vector<std::string> structure_of(const std::string& text) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::string> structure;
    for (const syntax::Statement& statement : syntax::read_skeleton(text).statements) {
        structure.push_back(
            fmt::format("{} {} {}", statement.kind, statement.form, statement.block.value_or(0)));
        for (const std::string& name : statement.names)
            structure.back() +=
                fmt::format(" {}", numbers.try_emplace(name, numbers.size()).first->second);
    }
    return structure;
}

bool is_control(char32_t character) {
    return (character < ' ' && character != '\n' && character != '\t') ||
           (character >= 0x7F && character < 0xA0) || character == 0x2028 || character == 0x2029;
}

} // namespace

std::string Translator::translate(const std::string& path, const std::string& text,
                                  Labels (*read_labels)(std::string_view)) {
    if (!applies_to(path))
        return text;
    const Original original{path, text, read_labels(text)};
    return apply(original, look_up(original));
}

std::string Translator::translate_plantuml(const std::string& path, const std::string& text) {
    if (!applies_to(path))
        return text;
    Original original{path, text, plantuml_labels(text)};
    append_added_words(original.labels, text, source_.languages.front());
    const Messages messages = look_up(original);
    note_swaps(original, messages);
    check_names(original, messages);
    check_arguments(original, messages);
    std::string translated = apply(original, messages);
    if (translated != text && structure_of(translated) != structure_of(text))
        reject_change_of_structure(original, messages);
    return translated;
}

bool Translator::applies_to(const std::string& path) const {
    if (!source_.original)
        return false;
    const auto included = source_at(project_.config, path);
    return path == source_.file() || !included || included->is_language_neutral ||
           included->languages != source_.languages;
}

Translator::Messages Translator::look_up(const Original& original) {
    const auto [entry, is_new] = files_.try_emplace(original.path);
    File& file = entry->second;
    if (is_new) {
        file.text = original.text;
        file.catalog_path =
            original.path == source_.file()
                ? source_.path
                : catalog_path(project_.config, original.path, source_.languages.front());
        if (original.path == source_.file())
            reader_.read_source_bytes(file.catalog_path);
        file.catalog = Catalog::read(reader_, file.catalog_path);
        warn_of_untranslated(original, file);
    }
    Messages messages;
    file.placed.clear();
    for (const Label& label : original.labels) {
        const Message* const message = file.catalog ? file.catalog->find(label) : nullptr;
        const bool changes =
            message && message->is_translated() && message->translation != label.text;
        messages.push_back(changes ? message : nullptr);
        if (changes && !label.is_swapped) {
            const Location start = locate(original.path, original.text, label.offset);
            file.placed.push_back({start, start.line, start.line, 0, message});
        }
    }
    return messages;
}

std::string Translator::apply(const Original& original, const Messages& messages) {
    File& file = files_.at(original.path);
    file.placed.clear();
    std::string text;
    std::size_t copied = 0;
    int lines_added = 0;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Label& label = original.labels[i];
        if (!messages[i] || label.is_swapped || label.offset < copied)
            continue;
        text.append(original.text, copied, label.offset - copied);
        const Location start = locate(original.path, text, text.size());
        const std::string written = write(file, label, *messages[i]);
        const int line_in_source = start.line - lines_added;
        lines_added +=
            line_ends_in(written) -
            line_ends_in(std::string_view(original.text).substr(label.offset, label.size));
        file.placed.push_back(
            {start, start.line + line_ends_in(written), line_in_source, lines_added, messages[i]});
        text += written;
        copied = label.offset + label.size;
    }
    return text.append(original.text, copied);
}

std::string Translator::write(const File& file, const Label& label, const Message& message) const
    try {
    const std::string_view translation = trim(message.translation);
    if (translation.empty())
        throw InputError({}, "this translation is only white space",
                         "write the words, or repeat the msgid to keep them");
    for (const char32_t character : to_code_points(translation))
        if (is_control(character))
            throw InputError(
                {}, "this translation has the control character " + code_point_name(character),
                R"(remove it; in a catalog, a backslash is written \\)");
    if (label.is_swapped || label.is_name || !swaps_.contains({"name", std::string(translation)}))
        return label.write(translation);
    // It is spelt like one of the source's names, and must not be swapped in its turn.
    std::size_t second = 0;
    const std::string first = syntax::escape_character(next_code_point(translation, second));
    return label.write(first + std::string(translation.substr(second)));
} catch (const InputError& error) {
    throw InputError(at_message(file, message, error.diagnostic()));
}

void Translator::note_swaps(const Original& original, const Messages& messages) {
    const File& file = files_.at(original.path);
    const auto has_own_kind = [](std::string_view context) {
        return is_calendar(context) || context == c4_context;
    };
    const auto note = [&](const std::string& kind, const Label& label, const Message& message) {
        if (swaps_.try_emplace({kind, label.text}, write(file, label, message)).second)
            swapped_messages_.emplace_back(&file, &message);
    };
    for (std::size_t i = 0; i < messages.size(); ++i)
        if (const Label& label = original.labels[i];
            messages[i] && label.is_swapped && !has_own_kind(label.context))
            note("name", label, *messages[i]);
    if (!file.catalog)
        return;
    // Which other words PlantUML adds was only a guess, and the picture must not depend on it.
    for (const Message& message : file.catalog->messages())
        if (message.is_translated() && message.translation != message.text &&
            has_own_kind(message.context))
            note(message.context, added_word(message.context, message.text), message);
}

/// Two elements with one name would be one element, and one with two names would be two.
void Translator::check_names(const Original& original, const Messages& messages) {
    const File& file = files_.at(original.path);
    std::set<std::string> translatable;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Label& label = original.labels[i];
        if (!label.is_name || label.is_swapped)
            continue;
        translatable.insert(label.text);
        note_name(label.text,
                  {messages[i] ? std::string(trim(messages[i]->translation)) : label.text, &file,
                   messages[i]});
    }
    const syntax::Skeleton skeleton = syntax::read_skeleton(original.text);
    for (const syntax::Statement& statement : skeleton.statements)
        for (const std::string& name : statement.names)
            if (!translatable.contains(name))
                note_name(name, {name, &file, nullptr});
}

/// Either file may be read first, so this looks at the arguments of all files so far.
void Translator::check_arguments(const Original& original, const Messages& messages) {
    for (std::size_t i = 0; i < messages.size(); ++i)
        if (const Label& label = original.labels[i]; messages[i] && label.may_name_element)
            rewritten_arguments_.try_emplace(label.text, &files_.at(original.path), messages[i]);
    for (const auto& [word, entry] : rewritten_arguments_)
        if (const auto named = renamings_.find(word); named != renamings_.end() &&
                                                      named->second.file != entry.first &&
                                                      !named->second.message)
            throw InputError(
                at_message(*entry.first, *entry.second,
                           {.message = fmt::format("'{}' also names an element of another file, so "
                                                   "this translation may make a second one",
                                                   word),
                            .hint = "repeat the msgid here, and translate the name in " +
                                    named->second.file->catalog_path}));
}

void Translator::note_name(const std::string& name, const Renaming& renaming) {
    const auto reject = [&](const Renaming& other, const std::string& problem,
                            const std::string& hint) {
        const Renaming& blamed = renaming.message ? renaming : other;
        throw InputError(
            at_message(*blamed.file, *blamed.message, {.message = problem, .hint = hint}));
    };
    if (const Renaming& earlier = renamings_.try_emplace(name, renaming).first->second;
        earlier.name != renaming.name)
        reject(earlier,
               fmt::format("'{}' names one element in two files, which do not translate it alike",
                           name),
               "give it the same translation in both catalogs, or give the element an alias");
    if (const std::string& other = originals_.try_emplace(renaming.name, name).first->second;
        other != name)
        reject(renamings_.at(other),
               fmt::format("'{}' and '{}' would both be called '{}', and so be one element", other,
                           name, renaming.name),
               "translate them differently, or give them aliases in the source");
}

void Translator::reject_change_of_structure(const Original& original, const Messages& messages) {
    const auto structure = structure_of(original.text);
    Messages applied(messages.size());
    for (const Message* message : messages) {
        if (!message)
            continue;
        for (std::size_t i = 0; i < messages.size(); ++i)
            applied[i] = messages[i] == message ? message : applied[i];
        if (structure_of(apply(original, applied)) != structure)
            throw InputError(at_message(
                files_.at(original.path), *message,
                {.message = "this translation would change the diagram, and not only its words",
                 .hint =
                     "reword it, or write its punctuation as <U+XXXX>, such as <U+002D> for -"}));
    }
}

void Translator::warn_of_untranslated(const Original& original, const File& file) {
    std::vector<const Label*> untranslated;
    std::set<std::string> texts;
    for (const Label& label : original.labels)
        if (is_untranslated(label, file.catalog ? file.catalog->find(label) : nullptr) &&
            texts.insert(label.text).second)
            untranslated.push_back(&label);
    // A file that is not among the sources is someone else's library.
    if (untranslated.empty() || (!file.catalog && !source_at(project_.config, original.path)))
        return;
    const Label& first = *untranslated.front();
    const Message* const message = file.catalog ? file.catalog->find(first) : nullptr;
    const std::string& language = source_.languages.front();
    warnings_.push_back(
        {.severity = Severity::warning,
         .location = message ? Location{file.catalog_path, message->line}
                             : locate(original.path, original.text, first.offset),
         .message = fmt::format(
             "{}{} not translated into {}, and so drawn as in the source", quote_string(first.text),
             texts.size() > 1 ? " and " + count_of(texts.size() - 1, "more label") + " are" : " is",
             language),
         .hint = fmt::format(
             "run `figrender translate --to {}`, then fill in the empty and fuzzy entries of {}",
             language, file.catalog_path),
         .rule = "untranslated"});
}

void Translator::blame_swap(Diagnostic& diagnostic, std::string_view text) const {
    for (const auto& [file, message] : swapped_messages_)
        if (contains(message->translation, text))
            diagnostic = at_message(*file, *message, diagnostic);
}

void Translator::relocate(Diagnostic& diagnostic) const {
    for (Location& includer : diagnostic.included_from)
        includer = in_source(includer);
    const auto found = files_.find(diagnostic.location.path);
    if (found == files_.end())
        return;
    const File& file = found->second;
    const Location place = diagnostic.location;
    const Placed* blamed = nullptr;
    for (const Placed& placed : file.placed)
        if (placed.start.line <= place.line && place.line <= placed.last_line &&
            (!blamed || placed.start.column <= place.column))
            blamed = &placed;
    if (blamed) {
        diagnostic = at_message(file, *blamed->message, diagnostic);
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

Diagnostic Translator::at_message(const File& file, const Message& message,
                                  Diagnostic diagnostic) const {
    diagnostic.location = {file.catalog_path, message.line};
    diagnostic.source_line = line_of(reader_.read_source(file.catalog_path, "utf-8"), message.line);
    return diagnostic;
}

} // namespace figrender::catalog
