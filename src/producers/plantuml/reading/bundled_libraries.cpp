#include "producers/plantuml/reading/bundled_libraries.hpp"

#include <array>

namespace figrender::plantuml {
namespace {

/// A repository that PlantUML's standard library has a copy of.
struct Library {
    std::string_view repository;
    std::string_view folder; ///< The part of it that was copied.
    std::string_view name;
};

constexpr std::array libraries{
    Library{"/C4-PlantUML/", "", "<C4>"},
    Library{"/plantuml-icon-font-sprites/", "icons/", "<tupadr3>"}, // From its version 3.
    Library{"/plantuml-icon-font-sprites/", "", "<tupadr3>"},
    Library{"/Azure-PlantUML/", "dist/", "<azure>"},
    Library{"/aws-icons-for-plantuml/", "dist/", "<awslib>"},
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

} // namespace

std::optional<RemoteMapping> bundled_library_for(const std::string& url) {
    for (const Library& library : libraries)
        if (const auto prefix = library_prefix(url, library))
            return RemoteMapping{*prefix, std::string(library.name)};
    return std::nullopt;
}

} // namespace figrender::plantuml
