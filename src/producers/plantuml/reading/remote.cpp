#include "producers/plantuml/reading/remote.hpp"

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

/// A repository that PlantUML's standard library has a copy of.
struct Library {
    std::string_view repository;
    std::string_view folder; ///< The part of it that was copied.
    std::string_view name;
};

constexpr Library libraries[] = {
    {"/C4-PlantUML/", "", "<C4>"},
    {"/plantuml-icon-font-sprites/", "icons/", "<tupadr3>"}, // From its version 3.
    {"/plantuml-icon-font-sprites/", "", "<tupadr3>"},
    {"/Azure-PlantUML/", "dist/", "<azure>"},
    {"/aws-icons-for-plantuml/", "dist/", "<awslib>"},
};

/// The URL up to the library's folder, which lies after the name of a branch or tag.
std::optional<std::string> library_prefix(const std::string& url, const Library& library) {
    std::size_t at = url.find(library.repository);
    if (at == std::string::npos)
        return std::nullopt;
    at += library.repository.size();
    for (const std::string_view lead : {"refs/", "heads/", "tags/", "release/"})
        at += url.compare(at, lead.size(), lead) == 0 ? lead.size() : 0;
    const std::string prefix = url.substr(0, url.find('/', at)) + '/' + std::string(library.folder);
    return (url + '/').starts_with(prefix) ? std::optional(prefix) : std::nullopt;
}

[[noreturn]] void reject_unmapped(const std::string& url) {
    const fs::path folder = fs::path(url).parent_path();
    const auto bundled = bundled_library_for(url);
    const auto mapping = bundled.value_or(RemoteMapping{
        url.substr(0, url.rfind('/') + 1), "vendor/" + folder.filename().string() + '/'});
    throw InputError({}, "figrender never fetches a URL, and nothing is mapped to " + url,
                     fmt::format("{} add to figrender.toml:\n[plantuml.remote]\n{} = {}",
                                 bundled ? "PlantUML has its own copy of this library;"
                                         : "copy the file into that folder, and",
                                 quote_string(mapping.prefix), quote_string(mapping.target)));
}

} // namespace

std::optional<RemoteMapping> bundled_library_for(const std::string& url) {
    for (const Library& library : libraries)
        if (const auto prefix = library_prefix(url, library))
            return RemoteMapping{*prefix, std::string(library.name)};
    return std::nullopt;
}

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
