#include "catalog/catalog.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/gettext.hpp"

namespace figrender::catalog {

/// An entry as it was read, and its lines.
struct WrittenEntry {
    Message message;
    EntryLines lines;
};

namespace {

/// The `msgid` among some `#|` lines. They are only a reminder, so a mistake in them is no error.
std::string previous_text_in(const std::string& lines) try {
    std::string entry;
    for (const std::string_view line : words(lines, "\n"))
        entry.append(line.substr(line.find('|') + 1)) += '\n';
    return entry.empty() ? "" : parse_po(entry + "msgstr \"\"", "").entries.front().text;
} catch (const InputError&) {
    return {};
}

Message to_message(const PoEntry& entry, const std::string& path) {
    EntryLines lines = lines_of(entry);
    Message message{.context = entry.context,
                    .text = entry.text,
                    .translation = entry.translation,
                    .is_fuzzy = entry.is_fuzzy,
                    .is_obsolete = entry.is_obsolete,
                    .previous_text = previous_text_in(lines.previous),
                    .location = {path, entry.line, 0, entry_key(entry.context, entry.text)},
                    .flags = lines.flags};
    std::erase(message.flags, "fuzzy");
    for (std::string_view line : words(lines.comments, "\n")) {
        const bool is_note = line.starts_with("#.");
        line.remove_prefix(is_note ? 2 : 1);
        line.remove_prefix(line.starts_with(' ') ? 1 : 0);
        (is_note ? message.notes : message.comments).append(line) += '\n';
    }
    message.written = std::make_shared<const WrittenEntry>(WrittenEntry{message, std::move(lines)});
    return message;
}

/// The library's lines for `message`, but those that it had wherever they still say the same.
EntryLines as_written(const Message& message, EntryLines lines) {
    append(lines.flags, message.flags);
    if (!message.written || message.written->message.is_obsolete != message.is_obsolete)
        return lines;
    const auto& [old, old_lines] = *message.written;
    if (words(old_lines.references, "#: \n") == words(lines.references, "#: \n"))
        lines.references = old_lines.references;
    if (old.previous_text == message.previous_text && old.is_fuzzy == message.is_fuzzy)
        lines.previous = old_lines.previous;
    if (old.context == message.context && old.text == message.text)
        lines.key = old_lines.key;
    if (old.translation == message.translation)
        lines.translation = old_lines.translation;
    return lines;
}

} // namespace

Catalog Catalog::with(std::vector<Message> messages) const {
    Catalog other;
    other.header_ = header_;
    other.last_comments_ = last_comments_;
    other.messages_ = std::move(messages);
    for (std::size_t i = 0; i < other.messages_.size(); ++i)
        other.indices_.try_emplace({other.messages_[i].context, other.messages_[i].text}, i);
    return other;
}

void Catalog::add_comments_of(const Catalog& other) {
    const std::string translator = header_field(other.header_.translation, "Last-Translator");
    for (const std::string& lines :
         {other.header_.comments, translator.empty() ? "" : "Translated by " + translator + '\n'})
        if (!contains(header_.comments, lines))
            header_.comments += lines;
    if (!contains(last_comments_, other.last_comments_))
        last_comments_ += (last_comments_.empty() ? "" : "\n") + other.last_comments_;
}

std::optional<Catalog> Catalog::read(InputReader& reader, const std::string& path) {
    const auto text = reader.read_text(path, "utf-8");
    if (!text)
        return std::nullopt;
    const PoFile file = parse_po(*text, path);
    Catalog catalog;
    catalog.last_comments_ = file.last_comments;
    std::vector<Message> messages;
    for (const PoEntry& entry : file.entries)
        (entry.is_header() ? catalog.header_ : messages.emplace_back()) = to_message(entry, path);
    catalog = catalog.with(std::move(messages));
    catalog.index_ = EntryIndex(file);
    return catalog;
}

std::string Catalog::write(const std::string& language) const {
    Message header = header_;
    header.translation = completed_header(header.translation, language);
    header.is_obsolete = false;
    std::vector<const Message*> all{&header};
    for (const bool is_obsolete : {false, true})
        for (const Message& message : messages_)
            if (message.is_obsolete == is_obsolete && !(is_obsolete && message.translation.empty()))
                all.push_back(&message);
    const std::vector<EntryLines> lines = gettext_lines(all);
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < all.size(); ++i)
        entries.push_back(to_text(as_written(*all[i], lines.at(i))));
    if (!last_comments_.empty())
        entries.push_back(last_comments_ + '\n');
    return join(entries, "\n");
}

const Message* Catalog::find(std::string_view context, std::string_view text) const {
    const auto found = indices_.find({std::string(context), std::string(text)});
    return found == indices_.end() ? nullptr : &messages_[found->second];
}

const Message* Catalog::find_live(std::string_view context, std::string_view text) const {
    const Message* const message = find(context, text);
    return message && !message->is_obsolete ? message : nullptr;
}

} // namespace figrender::catalog
