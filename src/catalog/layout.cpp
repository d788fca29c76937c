#include "catalog/layout.hpp"

#include "base/strings.hpp"

#include <utility>

namespace figrender::catalog {

namespace {

/// Whether all that follows its first quote is strings.
bool ends_in_strings(std::string_view line) {
    bool is_in_string = false;
    for (std::size_t i = line.find('"'); i < line.size(); ++i) {
        if (line[i] == '"')
            is_in_string = !is_in_string;
        else if (is_in_string)
            i += line[i] == '\\' ? 1 : 0;
        else if (!is_ascii_space(line[i]))
            return false;
    }
    return !is_in_string;
}

} // namespace

Layout layout_of(std::string_view text) {
    Layout layout;
    EntryLines entry;
    std::string since_last_entry;
    int number = 0;
    for (const std::string_view written : split(text, '\n')) {
        ++number;
        const std::string line = std::string(written) + '\n';
        std::string_view content = trim(written);
        if (content.starts_with("#~") && !content.starts_with("#~|"))
            content = trim(content.substr(2));
        if (content.empty()) {
            since_last_entry += line;
            continue;
        }
        const bool continues = content.starts_with('"') || content.starts_with("msgstr");
        if (entry.translation_line != 0 && !continues)
            layout.entries.push_back(std::exchange(entry, {}));
        since_last_entry = continues ? "" : since_last_entry + line;

        if (content.starts_with("#,")) {
            for (const std::string_view flag : words(content.substr(2), ","))
                entry.flags.emplace_back(trim(flag));
        } else if (content.starts_with('#')) {
            (content.starts_with("#:")                                 ? entry.references
             : content.starts_with("#|") || content.starts_with("#~|") ? entry.previous
                                                                       : entry.comments) += line;
        } else {
            const bool is_plain = ends_in_strings(content);
            layout.is_plain &= is_plain;
            if (entry.translation_line == 0 &&
                (content.starts_with("msgstr") || (!is_plain && contains(content, "msgstr"))))
                entry.translation_line = number;
            (entry.translation_line == 0 ? entry.key : entry.translation) += line;
        }
    }
    if (entry.translation_line != 0)
        layout.entries.push_back(std::move(entry));
    else
        layout.last_comments = trim(since_last_entry);
    return layout;
}

std::string to_text(const EntryLines& entry) {
    return entry.comments + entry.references +
           (entry.flags.empty() ? "" : "#, " + join(entry.flags, ", ") + '\n') + entry.previous +
           entry.key + entry.translation;
}

} // namespace figrender::catalog
