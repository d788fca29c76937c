#pragma once

// A figure depends on the entries that it looks up in a catalog, and not on the file.

#include "project/po_file.hpp"

#include <cstdint>
#include <map>
#include <unordered_map>

namespace figrender {

/// A short hash of a `msgctxt` and `msgid`. Entries that happen to share one count as one entry, so
/// that can only make a figure stale without need.
using EntryKey = std::uint32_t;

/// A hash of what an entry says, or 0 if there is no such entry.
using EntryState = std::uint64_t;

using EntryStates = std::map<EntryKey, EntryState>;

/// With no `text`, it stands for all the entries that have `context`.
EntryKey entry_key(std::string_view context, std::string_view text);

/// What the live entries of a catalog say, without their order, comments and layout.
class EntryIndex {
public:
    struct Entry {
        EntryState state = 0;
        std::string text;
        int line = 0;
        std::string source_line;
    };

    EntryIndex() = default;
    explicit EntryIndex(const PoFile& file);

    /// An empty one if there is none.
    const Entry& operator[](EntryKey key) const;

private:
    std::unordered_map<EntryKey, Entry> entries_;
};

} // namespace figrender
