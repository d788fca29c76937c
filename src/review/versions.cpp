#include "review/versions.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "project/marker.hpp"
#include "svg/names.hpp"
#include "svg/parse.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace figrender::review {
namespace {

/// By path. First pages count without a record, since a project that is moving in has none yet.
std::map<std::string, Versions> claimed_figures(const Project& project, const Survey& survey) {
    std::map<std::string, Versions> claimed;
    std::map<std::tuple<std::string, int, Theme>, Outputs> by_page;
    for (const Figure& figure : survey.figures) {
        for (const Outputs& outputs :
             {first_pages(project.config, figure.source), figure.outputs}) {
            for (const auto& [id, path] : outputs) {
                const Versions versions{.path = path,
                                        .source = figure.source.id,
                                        .language = shaping_language(figure.source, id.language),
                                        .is_from_catalog = figure.source.original != nullptr};
                if (claimed.try_emplace(path, versions).second)
                    by_page[{id.figure, id.page, id.theme}].push_back({id, path});
            }
        }
    }
    for (const auto& [page, outputs] : by_page)
        for (const Output& output : outputs)
            for (const Output& twin : outputs)
                if (twin.id.language != output.id.language)
                    claimed[output.path].twins.push_back(twin);
    return claimed;
}

bool is_deleted_svg(const Project& project, const std::string& path) {
    return to_lower(path).ends_with(".svg") && !SourceFolders(project.config).is_dedicated(path) &&
           !project.files.exists(path);
}

std::optional<std::string> with_plain_line_ends(const std::optional<std::string>& bytes) {
    return bytes ? std::optional(normalise_line_ends(*bytes)) : std::nullopt;
}

/// Whether its source had already gone at that revision.
bool was_orphan(const Orphan& orphan, const Revision& revision) {
    return is_record_of_file(orphan.source) && !revision.read(orphan.source);
}

/// Two figures about one system have the same elements, and differ in what they say of them.
struct Features {
    std::set<std::string> texts;
    std::set<std::string>
        statements; ///< Each edge with its ends, and each text that names no element.
};

void gather(const svg::Node& element, bool is_in_element, Features& features,
            std::map<std::string, int>& loose) {
    if (element.has(svg::end_attributes[0]))
        features.statements.insert(
            join({std::string(element.get(svg::end_attributes[0])),
                  std::string(element.get(svg::end_attributes[1])), svg::text_of(element)},
                 "\n"));
    if (element.name == "text")
        features.texts.insert(svg::text_of(element));
    if (element.name == "text" && !is_in_element)
        ++loose[svg::text_of(element)];
    for (const svg::Node& child : element.children)
        gather(child,
               is_in_element || element.has(svg::name_attribute) ||
                   element.has(svg::end_attributes[0]),
               features, loose);
}

Features features_of(std::string_view picture) try {
    Features features;
    std::map<std::string, int> loose;
    gather(svg::parse(picture), false, features, loose);
    // Where there are no names, a participant is known by being drawn twice.
    for (const auto& [text, count] : loose)
        if (count == 1)
            features.statements.insert(text);
    return features;
} catch (const InputError&) {
    return {}; // The report says that it cannot be drawn.
}

double share_in_common(const std::set<std::string>& a, const std::set<std::string>& b) {
    const auto common =
        std::ranges::count_if(a, [&](const std::string& each) { return b.contains(each); });
    return a.empty() && b.empty()
               ? 1
               : static_cast<double>(common) / static_cast<double>(std::max(a.size(), b.size()));
}

/// What follows the comment that names its source.
std::string_view body_of(std::string_view picture) {
    const std::size_t comment_end = picture.find("-->");
    return comment_end == std::string_view::npos ? picture : picture.substr(comment_end);
}

/// From 0 to 1, and more for the very same bytes.
double resemblance(std::string_view before, std::string_view after, const Features& old,
                   const Features& fresh) {
    if (body_of(before) == body_of(after))
        return INFINITY;
    return old.texts.empty() ? 0
                             : std::min(share_in_common(old.texts, fresh.texts),
                                        share_in_common(old.statements, fresh.statements));
}

/// Makes one figure of a removed one and an added one that is much like it.
void join_renamed(std::vector<Versions>& differing) {
    constexpr double much_alike = 0.6;
    std::multimap<double, std::pair<Versions*, Versions*>, std::greater<>> likely;
    std::map<Versions*, Features> gone;
    std::map<Versions*, Features> fresh;
    for (Versions& each : differing)
        if (!each.before || !each.after)
            (each.before ? gone : fresh)[&each] =
                features_of(each.before ? *each.before : *each.after);
    for (const auto& [removed, old_features] : gone)
        for (const auto& [added, new_features] : fresh)
            if (const double score =
                    resemblance(*removed->before, *added->after, old_features, new_features);
                score > much_alike)
                likely.emplace(score, std::pair(removed, added));
    for (const auto& [score, pair] : likely) {
        if (const auto [removed, added] = pair; removed->before && !added->before) {
            added->before = std::exchange(removed->before, std::nullopt);
            added->old_path = removed->path;
        }
    }
    std::erase_if(differing, [](const Versions& each) { return !each.before && !each.after; });
}

} // namespace

std::vector<Versions> find_differing(const Project& project, const Survey& survey,
                                     const Revision& revision) {
    const auto claimed = claimed_figures(project, survey);
    std::set<std::string> paths;
    std::set<std::string> folders{"."};
    std::ranges::copy(output_folders(project.config), std::inserter(folders, folders.end()));
    for (const std::string& folder : folders)
        for (const std::string& path : revision.list(folder))
            if (is_deleted_svg(project, path))
                paths.insert(path);
    for (const auto& [path, versions] : claimed)
        paths.insert(path);
    std::set<std::string> orphans;
    for (const Orphan& orphan : survey.orphans)
        if (!was_orphan(orphan, revision))
            paths.insert(*orphans.insert(orphan.path).first);

    std::vector<Versions> differing;
    std::set<fs::path> seen; // Links can give one file two of these paths.
    for (const std::string& path : paths) {
        const auto claim = claimed.find(path);
        Versions versions = claim == claimed.end() ? Versions{path} : claim->second;
        versions.before = with_plain_line_ends(revision.read(path));
        if (!orphans.contains(path))
            versions.after = with_plain_line_ends(project.files.read(path));
        const std::string before = versions.before.value_or("");
        const bool is_figure = claim != claimed.end() || orphans.contains(path) ||
                               is_generated(before) || is_from_plantuml(before) ||
                               source_at(project, path).value_or(Source()).is_kept;
        if (is_figure && versions.before != versions.after &&
            seen.insert(project.files.resolve(path)).second)
            differing.push_back(std::move(versions));
    }
    // A link or a copy that has become a translation is not drifting from its original.
    for (Versions& versions : differing)
        std::erase_if(versions.twins, [&](const Output& twin) {
            return versions.before &&
                   with_plain_line_ends(revision.read(twin.path)) == versions.before;
        });
    join_renamed(differing);
    return differing;
}

std::vector<std::string> toolchain_changes(const Survey& survey, const Revision& revision) {
    std::map<std::string, std::size_t> counts;
    for (const Figure& figure : survey.figures) {
        const std::string path = record_path(figure.source.record);
        const auto then =
            figure.record ? parse_record(revision.read(path).value_or(""), path) : std::nullopt;
        if (then)
            for (const std::string& change :
                 figrender::toolchain_changes(then->toolchain, figure.record->toolchain))
                ++counts[change];
    }
    std::vector<std::string> changes;
    changes.reserve(counts.size());
    for (const auto& [change, count] : counts)
        changes.push_back(change + " for " + count_of(count, "source"));
    return changes;
}

} // namespace figrender::review
