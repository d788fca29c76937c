#include "review/versions.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"

#include <algorithm>
#include <set>

namespace figrender::review {
namespace {

/// By path. First pages count without a record, since a project that is moving in has none yet.
std::map<std::string, Versions> claimed_figures(const Project& project, const Survey& survey) {
    std::map<std::string, Versions> claimed;
    std::map<std::pair<std::string, int>, Outputs> by_page;
    for (const Figure& figure : survey.figures) {
        for (const Outputs& outputs :
             {first_pages(project.config, figure.source), figure.outputs}) {
            for (const auto& [id, path] : outputs) {
                const Versions versions{path, figure.source.path,
                                        shaping_language(figure.source, id.language)};
                if (claimed.try_emplace(path, versions).second)
                    by_page[{id.figure, id.page}].push_back({id, path});
            }
        }
    }
    for (const auto& [page, outputs] : by_page)
        for (const Output& output : outputs)
            for (const Output& twin : outputs)
                if (twin.id.language != output.id.language)
                    claimed[output.path].twins.push_back(twin);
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
    std::set<std::string> paths;
    for (const std::string& folder : {std::string("."), output_folder(project.config)})
        for (const std::string& path : revision.list(folder))
            if (is_deleted_svg(project, path))
                paths.insert(path);
    for (const auto& [path, versions] : claimed)
        paths.insert(path);

    std::vector<Versions> differing;
    std::set<fs::path> seen; // Links can give one file two of these paths.
    for (const std::string& path : paths) {
        const auto claim = claimed.find(path);
        Versions versions = claim == claimed.end() ? Versions{path} : claim->second;
        versions.before = with_plain_line_ends(revision.read(path));
        versions.after = with_plain_line_ends(project.files.read(path));
        const std::string before = versions.before.value_or("");
        const bool is_figure =
            claim != claimed.end() || is_generated(before) || is_from_plantuml(before);
        if (is_figure && versions.before != versions.after &&
            seen.insert(project.files.resolve(path)).second)
            differing.push_back(std::move(versions));
    }
    return differing;
}

} // namespace figrender::review
