#pragma once

// libgettextpo wraps every line anew, and drops the flags that it does not know. This keeps an
// entry's lines as they were written.

#include "project/po_file.hpp"

namespace figrender::catalog {

/// The lines of one entry, by their kind.
struct EntryLines {
    std::string comments;   ///< `# ` and `#.`
    std::string references; ///< `#:`
    std::vector<std::string> flags;
    std::string previous; ///< `#|`
    std::string key;      ///< `msgctxt` and `msgid`
    std::string translation;
};

EntryLines lines_of(const PoEntry& entry);

std::string to_text(const EntryLines& entry);

} // namespace figrender::catalog
