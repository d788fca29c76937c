#pragma once

// libgettextpo wraps every line anew, and drops the flags that it does not know and the comments
// that end a file. This keeps them as they were written.

#include <string>
#include <string_view>
#include <vector>

namespace figrender::catalog {

/// The lines of one entry, by their kind.
struct EntryLines {
    std::string comments;   ///< `# ` and `#.`
    std::string references; ///< `#:`
    std::vector<std::string> flags;
    std::string previous; ///< `#|`
    std::string key;      ///< `msgctxt` and `msgid`
    std::string translation;
    int translation_line = 0;
};

struct Layout {
    std::vector<EntryLines> entries;
    std::string last_comments;

    /// Otherwise some line has two keywords or ends in a comment, and lines cannot be kept.
    bool is_plain = true;
};

/// Of a catalog that the library has accepted.
Layout layout_of(std::string_view text);

std::string to_text(const EntryLines& entry);

} // namespace figrender::catalog
