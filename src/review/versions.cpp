#include "review/versions.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

/// By path. First pages count without a record, since a project that is moving in has none yet.
std::map<std::string, Versions> claimed_figures(const Project& project, const Survey& survey) {
    std::map<std::string, Versions> claimed;
    for (const Figure& figure : survey.figures)
        for (const Outputs& outputs : {first_pages(project.config, figure.source), figure.outputs})
            for (const auto& [id, path] : outputs)
                claimed[path] = {path, figure.source.path,
                                 shaping_language(figure.source, id.language)};
    for (const Orphan& orphan : survey.orphans)
        claimed.try_emplace(orphan.path, Versions{orphan.path});
    return claimed;
}

bool is_deleted_svg(const Project& project, const std::string& path) {
    return to_lower(path).ends_with(".svg") && !is_within(path, project.config.sources) &&
           !project.files.exists(path);
}

std::optional<std::string> with_plain_line_ends(const std::optional<std::string>& bytes) {
    return bytes ? std::optional(normalise_line_ends(*bytes)) : std::nullopt;
}

} // namespace

std::vector<Versions> find_differing(const Project& project, const Survey& survey,
                                     const Revision& revision) {
    const auto claimed = claimed_figures(project, survey);
    std::vector<std::string> paths = revision.paths();
    std::erase_if(paths, [&](const std::string& path) {
        return claimed.contains(path) || !is_deleted_svg(project, path);
    });
    for (const auto& [path, versions] : claimed)
        paths.push_back(path);
    std::sort(paths.begin(), paths.end());

    std::vector<Versions> differing;
    revision.read(paths, [&](const std::string& path, const std::optional<std::string>& before) {
        const auto claim = claimed.find(path);
        if (claim == claimed.end() && !is_generated(*before) && !is_from_plantuml(*before))
            return;
        Versions versions = claim == claimed.end() ? Versions{path} : claim->second;
        versions.before = with_plain_line_ends(before);
        versions.after = with_plain_line_ends(project.files.read(path));
        if (versions.before != versions.after)
            differing.push_back(std::move(versions));
    });
    return differing;
}

} // namespace figrender::review
