#include "syntax/directives.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <filesystem>

namespace figrender::syntax {

std::vector<std::string> included_url_folders(std::string_view source) {
    std::vector<std::string> folders;
    for (const std::string_view line : split(source, '\n')) {
        const auto parts = words(line, " \t\"=?");
        const auto url = std::ranges::find_if(parts, [](std::string_view part) {
            return part.starts_with("https://") || part.starts_with("http://");
        });
        if (url == parts.end())
            continue;
        const std::string_view name = parts[0] == "!define" ? parts[1] : parts[0].substr(1);
        const auto is_included_by = [&](const char* directive) {
            return contains(source, directive + std::string(name));
        };
        if (parts[0].starts_with("!include"))
            folders.emplace_back(url->substr(0, url->rfind('/') + 1));
        else if (parts[0] == "!theme" ||
                 (parts[0].starts_with('!') &&
                  (is_included_by("!include ") || is_included_by("!includeurl "))))
            folders.push_back(std::string(trim(*url, "/")) + '/');
    }
    return folders;
}

void IncludeGraph::add(const std::string& path, std::string_view source) {
    for (const std::string_view line : split(source, '\n'))
        if (trim(line).starts_with('!'))
            directives_[path] += replace_all(line, "!theme ", "puml-theme-") + '\n';
}

std::set<std::string> IncludeGraph::includers_of(const std::string& path) const {
    std::set<std::string> includers;
    for (std::vector<std::string> pending{path}; !pending.empty();) {
        const std::filesystem::path file = pending.back();
        pending.pop_back();
        const bool is_theme = file.filename().string().starts_with("puml-theme-");
        const std::string name = is_theme ? file.stem() : file.filename();
        for (const auto& [includer, text] : directives_)
            if (contains(text, name) && includers.insert(includer).second)
                pending.push_back(includer);
    }
    return includers;
}

} // namespace figrender::syntax
