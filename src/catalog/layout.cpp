#include "catalog/layout.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <utility>

namespace figrender::catalog {

Layout layout_of(std::string_view text) {
    static const Pattern translation_on_same_line(R"("\s*msgstr\b)");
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
            if (entry.translation_line == 0 &&
                (content.starts_with("msgstr") ||
                 (contains(content, "msgstr") && translation_on_same_line.find(content) &&
                  !contains(content, "\\\""))))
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
