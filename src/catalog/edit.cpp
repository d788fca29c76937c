#include "catalog/edit.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/gettext.hpp"

#include <algorithm>

namespace figrender::catalog {
namespace {

/// With no white space at its end, and with the line ends that `bytes` has.
std::string as_in(const std::string& bytes, std::string_view lines) {
    return replace_all(lines.substr(0, lines.find_last_not_of('\n') + 1), "\n",
                       contains(bytes, "\r\n") ? "\r\n" : "\n");
}

/// What replaces `entry`, from its comments on.
std::string rewritten(const PoEntry& entry, const EntryLines& fresh) {
    EntryLines lines = lines_of(entry);
    std::erase(lines.flags, "fuzzy");
    lines.previous.clear();
    lines.translation = fresh.translation;
    if (entry.is_obsolete)
        lines.key = fresh.key;
    return replace_all(to_text(lines), "\r\n", "\n");
}

/// The last live one with the same text, or else the last live one of all. Null if there is none.
const PoEntry* entry_to_follow(const PoFile& file, const Message& message) {
    const PoEntry* last = nullptr;
    const PoEntry* namesake = nullptr;
    for (const PoEntry& entry : file.entries) {
        if (entry.is_obsolete)
            continue;
        last = &entry;
        if (entry.text == message.text)
            namesake = &entry;
    }
    return namesake ? namesake : last;
}

} // namespace

std::string with_translation(const std::string& bytes, const std::string& path,
                             const Message& message) {
    constexpr std::string_view byte_order_mark = "\uFEFF";
    if (find_invalid_utf8(bytes))
        throw InputError({path}, "only a catalog in UTF-8 can be edited here", "save it as UTF-8");
    const PoFile file =
        parse_po(std::string_view(bytes).substr(
                     bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0),
                 path);
    // Without a header that names its encoding, gettext would take the text for ASCII.
    const Message header{.translation = completed_header("", "")};
    const EntryLines fresh = gettext_lines({&header, &message}).back();

    for (const PoEntry& entry : file.entries) {
        if (entry.context != message.context || entry.text != message.text)
            continue;
        const bool is_plain = !entry.is_fuzzy && !entry.is_obsolete;
        const std::size_t start =
            start_in(bytes, is_plain ? entry.written_translation : entry.written_comments);
        return bytes.substr(0, start) +
               as_in(bytes, is_plain ? fresh.translation : rewritten(entry, fresh)) +
               bytes.substr(end_in(bytes, entry.written_translation));
    }
    const PoEntry* const before = entry_to_follow(file, message);
    const std::size_t end = before ? end_in(bytes, before->written_translation) : bytes.size();
    return bytes.substr(0, end) + as_in(bytes, "\n\n" + to_text(fresh)) + bytes.substr(end) +
           (before ? "" : "\n");
}

} // namespace figrender::catalog
