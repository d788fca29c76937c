#include "plantuml/remote.hpp"

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/strings.hpp"

#include <fmt/core.h>

namespace figrender::plantuml {
namespace {

[[noreturn]] void reject_unmapped(const std::string& url) {
    std::string prefix = url.substr(0, url.rfind('/') + 1);
    std::string target = "vendor/" + fs::path(prefix).parent_path().filename().string() + '/';
    std::string advice = "copy the file into that folder, and add to figrender.toml:";
    // …/C4-PlantUML/<branch>/ is by far the most included site, and it is in the jar.
    if (const std::size_t c4 = url.find("/C4-PlantUML/"); c4 != std::string::npos) {
        std::size_t branch = c4 + std::string_view("/C4-PlantUML/").size();
        for (const std::string_view lead : {"refs/", "heads/", "tags/", "release/"})
            branch += url.compare(branch, lead.size(), lead) == 0 ? lead.size() : 0;
        prefix = url.substr(0, url.find('/', branch) + 1);
        target = "<C4>";
        advice = "PlantUML has its own copy of C4; add to figrender.toml:";
    }
    throw InputError({}, "figrender never fetches a URL, and nothing is mapped to " + url,
                     fmt::format("{}\n[plantuml.remote]\n{} = {}", advice, quote_string(prefix),
                                 quote_string(target)));
}

} // namespace

std::string map_url(const std::map<std::string, std::string>& remote, const std::string& url) {
    // Of two prefixes of one URL, the longer sorts later.
    for (auto mapping = remote.rbegin(); mapping != remote.rend(); ++mapping) {
        const auto& [prefix, target] = *mapping;
        if (!url.starts_with(prefix))
            continue;
        const std::string_view tail = std::string_view(url).substr(prefix.size());
        if (!prefix.ends_with('/') && !tail.empty() && !contains("/?#", tail.substr(0, 1)))
            continue;
        const std::string rest =
            replace_all(trim(tail.substr(0, tail.find_first_of("?#")), "/"), "%20", " ");
        if (!target.starts_with('<'))
            return rest.empty() ? target : (fs::path(target) / rest).lexically_normal().string();
        const std::string name = fs::path(rest).replace_extension().string();
        return fmt::format("<{}{}{}>", trim(target, "<>/"), name.empty() ? "" : "/", name);
    }
    reject_unmapped(url);
}

} // namespace figrender::plantuml
