#include "catalog/gettext.hpp"

#include "base/containers.hpp"
#include "base/handle.hpp"
#include "base/strings.hpp"

#include <gettext-po.h>

#include <cstdlib>

namespace figrender::catalog {
namespace {

/// Holds the library, which is not thread-safe and writes only named files, for one use.
class Gettext {
public:
    std::string write(po_file_t file) {
        static const po_xerror_handler handler{
            [](int severity, po_message_t, const char*, std::size_t, std::size_t, int,
               const char* text) { note(severity, text); },
            [](int severity, po_message_t, const char*, std::size_t, std::size_t, int,
               const char* text, po_message_t, const char*, std::size_t, std::size_t, int,
               const char*) { note(severity, text); }};
        const fs::path path = folder_.path() / "catalog.po";
        error_.clear();
        po_file_write(file, path.c_str(), &handler);
        if (!error_.empty())
            throw InputError({}, "cannot write the catalog: " + error_);
        return read_file(path).value_or("");
    }

private:
    static void note(int severity, const char* text) {
        if (severity != PO_SEVERITY_WARNING && error_.empty())
            error_ = trim(text);
    }

    static inline std::mutex mutex_;
    static inline std::string error_;
    std::scoped_lock<std::mutex> lock_{mutex_};
    TemporaryFolder folder_;
};

po_message_t to_entry(const Message& message) {
    constexpr auto no_line = static_cast<std::size_t>(-1);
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
        po_message_add_filepos(entry, place.path.c_str(),
                               place.line == 0 ? no_line : static_cast<std::size_t>(place.line));
    return entry;
}

} // namespace

std::vector<EntryLines> gettext_lines(const std::vector<const Message*>& messages) {
    Gettext gettext;
    const Handle<po_file, po_file_free> file(po_file_create());
    const Handle<struct po_message_iterator, po_message_iterator_free> iterator(
        po_message_iterator(file.get(), nullptr));
    for (const Message* message : messages)
        po_message_insert(iterator.get(), to_entry(*message));
    return transformed(parse_po(gettext.write(file.get()), "").entries, lines_of);
}

std::string header_field(const std::string& header, const char* name) {
    const Handle<char, std::free> value(po_header_field(header.c_str(), name));
    return value ? std::string(trim(value.get())) : "";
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

} // namespace figrender::catalog
