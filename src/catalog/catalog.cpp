// The one adapter for libgettextpo, which works on named files and is not thread-safe.

#include "catalog/catalog.hpp"

#include "base/containers.hpp"
#include "base/handle.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/layout.hpp"

#include <gettext-po.h>

#include <algorithm>
#include <cstdlib>

namespace figrender::catalog {

/// An entry as it was read, and its lines.
struct WrittenEntry {
    Message message;
    EntryLines lines;
};

namespace {

using PoFile = Handle<po_file, po_file_free>;
using PoIterator = Handle<struct po_message_iterator, po_message_iterator_free>;

/// Holds the library for one use, and collects what it reports.
class Gettext {
public:
    Gettext() { errors().clear(); }

    std::string file() const { return folder_.path() / "catalog.po"; }

    static po_xerror_handler_t handler() {
        static const po_xerror_handler handler{
            [](int severity, po_message_t, const char*, std::size_t line, std::size_t, int,
               const char* text) { note(severity, line, text); },
            [](int severity, po_message_t, const char*, std::size_t line, std::size_t, int,
               const char* text, po_message_t, const char*, std::size_t, std::size_t, int,
               const char*) { note(severity, line, text); }};
        return &handler;
    }

    /// With lines, but no path.
    static Diagnostics& errors() {
        static Diagnostics errors;
        return errors;
    }

private:
    static void note(int severity, std::size_t line, const char* text) {
        if (severity != PO_SEVERITY_WARNING)
            errors().push_back({.location = {"", std::max(static_cast<int>(line), 1)},
                                .message = std::string(trim(text))});
    }

    static inline std::mutex mutex_;
    std::scoped_lock<std::mutex> lock_{mutex_};
    TemporaryFolder folder_;
};

std::string or_empty(const char* text) {
    return text ? text : "";
}

Message to_message(po_message_t entry, const std::string& path, const EntryLines& lines) {
    Message message{.context = or_empty(po_message_msgctxt(entry)),
                    .text = po_message_msgid(entry),
                    .translation = po_message_msgstr(entry),
                    .is_fuzzy = po_message_is_fuzzy(entry) != 0,
                    .is_obsolete = po_message_is_obsolete(entry) != 0,
                    .previous_text = or_empty(po_message_prev_msgid(entry)),
                    .comments = po_message_comments(entry),
                    .notes = po_message_extracted_comments(entry),
                    .location = {path, lines.translation_line},
                    .flags = lines.flags};
    std::erase(message.flags, "fuzzy");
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

po_message_t to_entry(const Message& message) {
    po_message_t entry = po_message_create();
    if (!message.context.empty())
        po_message_set_msgctxt(entry, message.context.c_str());
    po_message_set_msgid(entry, message.text.c_str());
    po_message_set_msgstr(entry, message.translation.c_str());
    po_message_set_fuzzy(entry, message.is_fuzzy ? 1 : 0);
    po_message_set_obsolete(entry, message.is_obsolete ? 1 : 0);
    if (message.is_fuzzy && !message.previous_text.empty())
        po_message_set_prev_msgid(entry, message.previous_text.c_str());
    po_message_set_comments(entry, message.comments.c_str());
    po_message_set_extracted_comments(entry, message.notes.c_str());
    for (const Location& place : message.places)
        po_message_add_filepos(entry, place.path.c_str(), static_cast<std::size_t>(place.line));
    return entry;
}

std::string completed_header(std::string header, const std::string& language) {
    const std::pair<const char*, std::string> fields[] = {
        {"Project-Id-Version", "figures"},
        {"PO-Revision-Date", ""},
        {"Last-Translator", ""},
        {"Language-Team", ""},
        {"Language", replace_all(language, "-", "_")},
        {"MIME-Version", "1.0"},
        {"Content-Type", "text/plain; charset=UTF-8"},
        {"Content-Transfer-Encoding", "8bit"}};
    using Text = Handle<char, std::free>;
    for (const auto& [name, value] : fields)
        if (!Text(po_header_field(header.c_str(), name)) ||
            std::string_view(name) == "Content-Type")
            header = Text(po_header_set_field(header.c_str(), name, value.c_str())).get();
    return header;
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

std::optional<Catalog> Catalog::read(InputReader& reader, const std::string& path) {
    const auto text = reader.read_text(path, "utf-8");
    if (!text)
        return std::nullopt;
    const auto damage = [&](int line, const std::string& problem) {
        return InputError({Severity::error,
                           {path, line},
                           "this catalog is damaged: " + repair_utf8(problem),
                           "mend it by hand, or restore it from git",
                           line_of(*text, line)});
    };
    if (const std::size_t zero = text->find('\0'); zero != std::string::npos)
        throw damage(locate(path, *text, zero).line, "it holds a zero byte");
    const Gettext gettext;
    write_file(gettext.file(), *text);
    const PoFile file(po_file_read(gettext.file().c_str(), Gettext::handler()));
    if (!Gettext::errors().empty())
        throw damage(Gettext::errors().front().location.line, Gettext::errors().front().message);
    if (!file)
        throw file_error(path, "read", errno);
    if (po_file_domains(file.get())[1])
        throw damage(locate(path, *text, text->find("\ndomain") + 1).line,
                     "a figure's catalog has no domains");

    // The library does not say where an entry is, but it keeps them in order.
    const Layout layout = layout_of(*text);
    Catalog catalog;
    catalog.last_comments_ = layout.last_comments;
    std::vector<Message> messages;
    const PoIterator iterator(po_message_iterator(file.get(), nullptr));
    for (std::size_t index = 0; po_message_t entry = po_next_message(iterator.get()); ++index) {
        Message message = to_message(
            entry, path, index < layout.entries.size() ? layout.entries[index] : EntryLines());
        if (layout.is_plain && index < layout.entries.size())
            message.written =
                std::make_shared<const WrittenEntry>(WrittenEntry{message, layout.entries[index]});
        if (po_message_msgid_plural(entry))
            throw damage(message.location.line, "a label has no plural forms");
        if (find_invalid_utf8(message.context + message.text + message.translation))
            throw damage(message.location.line, "an escape in this entry is not UTF-8");
        if (message.text.empty() && message.context.empty())
            catalog.header_ = std::move(message);
        else
            messages.push_back(std::move(message));
    }
    return catalog.with(std::move(messages));
}

std::string Catalog::write(const std::string& language) const {
    const Gettext gettext;
    const PoFile file(po_file_create());
    const PoIterator iterator(po_message_iterator(file.get(), nullptr));
    Message header = header_;
    header.translation = completed_header(header.translation, language);
    // In the order that the library writes them in.
    std::vector<const Message*> all{&header};
    for (const bool is_obsolete : {false, true})
        for (const Message& message : messages_)
            if (message.is_obsolete == is_obsolete && !(is_obsolete && message.translation.empty()))
                all.push_back(&message);
    for (const Message* message : all)
        po_message_insert(iterator.get(), to_entry(*message));
    po_file_write(file.get(), gettext.file().c_str(), Gettext::handler());
    if (!Gettext::errors().empty())
        throw InputError({}, "cannot write the catalog: " + Gettext::errors().front().message);
    const Layout layout = layout_of(read_file(gettext.file()).value_or(""));
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < all.size(); ++i)
        entries.push_back(to_text(as_written(*all[i], layout.entries.at(i))));
    if (!last_comments_.empty())
        entries.push_back(last_comments_ + '\n');
    return join(entries, "\n");
}

const Message* Catalog::find(std::string_view context, std::string_view text) const {
    const auto found = indices_.find({std::string(context), std::string(text)});
    return found == indices_.end() ? nullptr : &messages_[found->second];
}

const Message* Catalog::find(const Label& label) const {
    for (const std::string& context : label.contexts())
        if (const Message* message = find(context, label.text); message && !message->is_obsolete)
            return message;
    return nullptr;
}

} // namespace figrender::catalog
