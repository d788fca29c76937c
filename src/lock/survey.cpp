#include "lock/survey.hpp"

#include "base/containers.hpp"
#include "base/host.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "lock/dedicated_folders.hpp"
#include "project/linked_folders.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

/// Below this, starting threads costs more than it saves.
constexpr std::size_t figures_per_thread = 16;

bool plainly_draws_nothing(const Project& project, const Source& source) try {
    const auto bytes = InputReader(project.files).read(source.file());
    return bytes && !source.kind->may_draw(*bytes);
} catch (const InputError&) {
    return false;
}

Figure kept_figure(const Project& project, const Source& source, InputStates& states) {
    const std::string hash = states.of_file(source.path);
    const Outputs own = first_pages(project.config, source);
    if (hash == absent_input)
        return {.source = source,
                .stale = Staleness{"source-changed", "its file is gone"},
                .collision = Diagnostic{.location = {source.path},
                                        .message = "this is a link to nothing",
                                        .hint = "mend the link, or remove it"}};
    return {.source = source,
            .record =
                Record{.outputs = {{own.front().path, hash}}, .inputs = {{{source.path, hash}}}},
            .outputs = own};
}

void find_collisions(const Project& project, const DedicatedFolders& dedicated,
                     std::vector<Figure>& figures) {
    Places places(project.files);
    OutputClaims claims = claims_of_sources(project, figures);
    for (Figure& figure : figures) {
        const Source& source = figure.source;
        for (const std::string& output : paths_of(claimed_outputs(project.config, figure))) {
            if (auto error = dedicated.refuse(source, output, places.of(output))) {
                figure.collision = std::move(error);
            } else if (const Source* const drawing = claims.drawing_at(output)) {
                // If it turns out to have words, its build says the same.
                if (!figure.stale || !source.may_be_needless())
                    figure.collision =
                        error_for_landing_on(*drawing, project.files, source, output);
                break;
            } else if (const Source* const other = claims.claim(output, source)) {
                Figure& first =
                    *std::find_if(figures.begin(), figures.end(),
                                  [&](const Figure& each) { return &each.source == other; });
                first.collision = figure.collision = collision_error(output, source, *other);
            }
        }
    }
}

Toolchain most_common_versions(const std::vector<Toolchain>& toolchains) {
    std::map<std::string, std::map<std::string, int>> counts;
    for (const Toolchain& toolchain : toolchains)
        for (const auto& [part, version] : toolchain)
            ++counts[part][version];
    const auto count_in = [](const auto& version) { return version.second; };
    Toolchain common;
    for (const auto& [part, versions] : counts)
        common[part] = std::ranges::max_element(versions, {}, count_in)->first;
    return common;
}

} // namespace

Survey survey_project(const Project& project) {
    SourceSet found = find_sources(project);
    Survey survey{.fragments = std::move(found.fragments), .warnings = std::move(found.warnings)};
    std::set<std::string> sources;
    for (const Source& source : found.sources)
        sources.insert(source.record);
    for (const std::string& path : list_records(project.files))
        if (const std::string source = source_of_record(path); !sources.contains(source))
            survey.abandoned.push_back(read_record(project.files, source).value_or(Record{source}));

    survey.figures.resize(found.sources.size());
    InputStates states(project.files);
    const auto threads =
        std::min<std::size_t>(usable_cores(), survey.figures.size() / figures_per_thread);
    for_each_in_parallel(survey.figures.size(), static_cast<unsigned>(threads), [&](std::size_t i) {
        survey.figures[i] = survey_figure(project, found.sources[i], states);
    });
    for (Figure& figure : survey.figures)
        if (follows_generator(figure))
            judge_by_generator(figure, generator_of(survey, figure));
    find_collisions(project, DedicatedFolders(project, found.dedicated_folders), survey.figures);
    find_orphans(project, survey);
    return survey;
}

Figure survey_figure(const Project& project, const Source& source, InputStates& states) {
    if (source.is_kept)
        return kept_figure(project, source, states);
    Figure figure{source, read_record(project.files, source.record)};
    if (figure.record) {
        figure.stale = why_stale(project, source, *figure.record, states);
        figure.outputs = recorded_outputs(project.config, source, *figure.record);
        locate_warnings(*figure.record, states);
    } else if (project.files.is_file(record_path(source.record))) {
        figure.stale = {"record-damaged", "its record is damaged or has a merge conflict"};
    } else {
        figure.stale = {"new", "it has not been built"};
    }
    if (source.may_be_fragment())
        figure.is_fragment =
            figure.stale ? plainly_draws_nothing(project, source) : figure.outputs.empty();
    else if (source.is_from_shared_catalog)
        figure.is_fragment = !figure.stale && figure.outputs.empty();
    return figure;
}

Outputs claimed_outputs(const Config& config, const Figure& figure) {
    if (figure.is_fragment || figure.source.is_kept ||
        (figure.stale && figure.source.draws_several))
        return {};
    return figure.stale ? first_pages(config, figure.source) : figure.outputs;
}

Figure& generator_of(Survey& survey, const Figure& translation) {
    const std::string& id = translation.source.original->id;
    const auto found = std::ranges::lower_bound(
        survey.figures, id, {},
        [](const Figure& figure) -> const std::string& { return figure.source.id; });
    if (found == survey.figures.end() || found->source.id != id)
        throw std::logic_error("the survey lacks " + id);
    return *found;
}

void doubt_translations_of_stale_generators(Survey& survey) {
    for (Figure& figure : survey.figures)
        if (follows_generator(figure) && !figure.stale && generator_of(survey, figure).stale)
            figure.stale = {"input-changed", figure.source.original->id + " is stale"};
}

void judge_by_generator(Figure& translation, const Figure& generator) {
    if (!translation.stale && generator.record &&
        translation.record->figures != written_for(translation, generator))
        translation.stale = {"input-changed",
                             "what " + generator.source.id + " writes has changed"};
}

Hashes written_for(const Figure& translation, const Figure& generator) {
    const std::string& figure = translation.source.original->figure;
    return {{figure, value_or_empty(generator.record->figures, figure)}};
}

std::vector<std::string> written_paths(const Figure& figure) {
    return figure.source.is_kept ? std::vector<std::string>() : paths_of(figure.outputs);
}

OutputClaims claims_of_sources(const Project& project, const std::vector<Figure>& figures) {
    OutputClaims claims(project.files);
    for (const Figure& figure : figures)
        claims.protect(figure.source);
    return claims;
}

std::vector<std::string> obsolete_records(const Survey& survey) {
    std::set<std::string> with_orphans;
    for (const Orphan& orphan : survey.orphans)
        with_orphans.insert(orphan.source);
    std::vector<std::string> paths;
    for (const Record& record : survey.abandoned)
        if (!with_orphans.contains(record.source))
            paths.push_back(record_path(record.source));
    return paths;
}

Toolchain recorded_toolchain(const Survey& survey) {
    if (survey.toolchain_of_whole)
        return *survey.toolchain_of_whole;
    return most_common_versions(transformed(survey.figures, [](const Figure& figure) {
        return figure.record ? figure.record->toolchain : Toolchain();
    }));
}

Toolchain recorded_toolchain(const FileTree& files) {
    return most_common_versions(transformed(list_records(files), [&](const std::string& path) {
        return read_record(files, source_of_record(path)).value_or(Record()).toolchain;
    }));
}

std::string command_to_mend(const Figure& figure) {
    return "figrender build " + shell_quote(figure.source.id) +
           (figure.stale && figure.stale->needs_overwrite ? " --overwrite" : "");
}

std::optional<Diagnostic> problem_of(const Figure& figure) {
    if (figure.collision || !figure.stale)
        return figure.collision;
    return Diagnostic{.location = location_of(figure.source),
                      .message = fmt::format("stale: {}; run `{}`", figure.stale->reason,
                                             command_to_mend(figure)),
                      .rule = figure.stale->kind};
}

Diagnostic describe_orphan(const Orphan& orphan, Severity severity) {
    return {.severity = severity,
            .location = {orphan.path},
            .message = fmt::format("{} no longer makes this output; {}", orphan.source,
                                   orphan.edited
                                       ? "it may have been edited, so remove or rename it yourself"
                                       : "run `figrender build --prune`"),
            .rule = "orphan"};
}

} // namespace figrender
