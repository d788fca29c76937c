#include "catalog/layout.hpp"

#include "base/strings.hpp"

namespace figrender::catalog {

EntryLines lines_of(const PoEntry& entry) {
    EntryLines lines{.key = std::string(entry.written_key) + '\n',
                     .translation = std::string(entry.written_translation) + '\n'};
    for (const std::string_view written : split(entry.written_comments, '\n')) {
        std::string_view line = trim(written);
        if (line.starts_with("#~") && !line.starts_with("#~|"))
            line = trim(line.substr(2));
        const std::vector<std::string_view> flags = flags_in(line);
        lines.flags.insert(lines.flags.end(), flags.begin(), flags.end());
        if (line.empty() || line == "#," || !flags.empty())
            continue;
        std::string& kind = line.starts_with("#:")                              ? lines.references
                            : line.starts_with("#|") || line.starts_with("#~|") ? lines.previous
                                                                                : lines.comments;
        kind.append(line) += '\n';
    }
    return lines;
}

std::string to_text(const EntryLines& entry) {
    return entry.comments + entry.references +
           (entry.flags.empty() ? "" : "#, " + join(entry.flags, ", ") + '\n') + entry.previous +
           entry.key + entry.translation;
}

} // namespace figrender::catalog
