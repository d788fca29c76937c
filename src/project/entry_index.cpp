#include "project/entry_index.hpp"

#include "base/hash.hpp"

namespace figrender {

EntryKey entry_key(std::string_view context, std::string_view text) {
    return static_cast<EntryKey>(hash_number(std::string(context).append(1, '\4').append(text)));
}

EntryIndex::EntryIndex(const PoFile& file) {
    entries_.reserve(file.entries.size());
    for (const PoEntry& entry : file.entries) {
        if (entry.is_obsolete || entry.is_header())
            continue;
        // What a fuzzy entry says is never drawn.
        const EntryState state = hash_number(entry.context + '\4' + entry.text + '\4' +
                                             (entry.is_fuzzy ? "?" : '=' + entry.translation));
        const std::string_view written = entry.written_translation;
        Entry& own = entries_[entry_key(entry.context, entry.text)];
        // A sum does not depend on the order.
        own = {own.state + state, entry.text, entry.line,
               std::string(written.substr(0, written.find('\n')))};
        if (!entry.context.empty())
            entries_[entry_key(entry.context, "")].state += state;
    }
}

const EntryIndex::Entry& EntryIndex::operator[](EntryKey key) const {
    static const Entry none;
    const auto found = entries_.find(key);
    return found == entries_.end() ? none : found->second;
}

} // namespace figrender
