#pragma once

// The one reader of `.po` files. `check` has to see a catalog's entries as a build does, and
// libgettextpo cannot be part of that static program: it loads iconv, and reads only named files.

#include <string>
#include <string_view>
#include <vector>

namespace figrender {

struct PoEntry {
    std::string context;
    std::string text;
    std::string translation;
    bool is_fuzzy = false;
    bool is_obsolete = false;
    int line = 0; ///< Of its `msgstr`.

    /// Its three parts as they are written, in this order, without the white space around them.
    std::string_view written_comments;
    std::string_view written_key; ///< `msgctxt` and `msgid`.
    std::string_view written_translation;

    bool is_header() const { return text.empty() && context.empty(); }
};

/// It points into the text that it was read from.
struct PoFile {
    std::vector<PoEntry> entries;
    std::string_view last_comments; ///< Those that no entry follows.
};

/// Throws InputError, with a line, for what gettext would refuse, and for plurals and domains.
PoFile parse_po(std::string_view text, const std::string& path);

/// Those of a `#,` line, such as `fuzzy`. None for any other line.
std::vector<std::string_view> flags_in(std::string_view line);

} // namespace figrender
