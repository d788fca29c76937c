#include "lock/survey.hpp"

#include "base/host.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "project/outputs.hpp"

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

void judge(const Project& project, Figure& figure, InputStates& states) {
    const Source& source = figure.source;
    figure.record = read_record(project.files, source.record);
    if (figure.record) {
        figure.stale = why_stale(project, source, *figure.record, states);
        figure.outputs = recorded_outputs(project.config, source, *figure.record);
    } else if (project.files.is_file(record_path(source.record))) {
        figure.stale = {"record-damaged", "its record is damaged or has a merge conflict"};
    } else {
        figure.stale = {"new", "it has not been built"};
    }
    if (source.may_be_fragment())
        figure.is_fragment =
            figure.stale ? plainly_draws_nothing(project, source) : figure.outputs.empty();
}

void find_collisions(const Project& project, const std::vector<std::string>& source_folders,
                     std::vector<Figure>& figures) {
    Places places(project.files);
    std::vector<fs::path> resolved;
    std::ranges::transform(
        source_folders, std::back_inserter(resolved),
        [&](const std::string& folder) { return project.files.resolve(folder); });
    OutputClaims claims(project.files);
    for (Figure& figure : figures) {
        for (const std::string& output : paths_of(claimed_outputs(project.config, figure))) {
            const auto around = std::ranges::find_if(resolved, [&](const fs::path& folder) {
                return is_within(places.of(output), folder);
            });
            if (around != resolved.end()) {
                figure.collision = {.location = location_of(figure.source),
                                    .message = output + " would lie inside the sources folder",
                                    .hint = around == resolved.begin()
                                                ? "change `output` in figrender.toml"
                                                : "remove the link " +
                                                      source_folders[around - resolved.begin()] +
                                                      ", or list it under `exclude`",
                                    .rule = collision_rule};
            } else if (const Source* const other = claims.claim(output, figure.source)) {
                Figure& first =
                    *std::find_if(figures.begin(), figures.end(),
                                  [&](const Figure& each) { return &each.source == other; });
                first.collision = figure.collision = collision_error(output, figure.source, *other);
            }
        }
    }
}

class VersionCounts {
public:
    void add(const std::optional<Record>& record) {
        for (const auto& [part, version] : record ? record->toolchain : Toolchain())
            ++counts_[part][version];
    }

    Toolchain most_common() const {
        const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
        Toolchain toolchain;
        for (const auto& [part, versions] : counts_)
            toolchain[part] = std::max_element(versions.begin(), versions.end(), is_rarer)->first;
        return toolchain;
    }

private:
    std::map<std::string, std::map<std::string, int>> counts_;
};

} // namespace

Survey survey_project(const Project& project) {
    SourceSet found = find_sources(project);
    Survey survey{.fragments = std::move(found.fragments), .warnings = std::move(found.warnings)};
    std::set<std::string> sources;
    for (Source& source : found.sources) {
        sources.insert(source.record);
        survey.figures.push_back({std::move(source)});
    }

    for (const std::string& path : list_records(project.files))
        if (const std::string source = source_of_record(path); !sources.contains(source))
            survey.abandoned.push_back(read_record(project.files, source).value_or(Record{source}));
    InputStates states(project.files);
    const auto threads =
        std::min<std::size_t>(usable_cores(), survey.figures.size() / figures_per_thread);
    for_each_in_parallel(survey.figures.size(), static_cast<unsigned>(threads),
                         [&](std::size_t i) { judge(project, survey.figures[i], states); });
    find_collisions(project, found.folders, survey.figures);
    find_orphans(project, survey);
    return survey;
}

Figure survey_figure(const Project& project, Source source, InputStates& states) {
    Figure figure{std::move(source)};
    judge(project, figure, states);
    return figure;
}

Figure fresh_figure(const Config& config, Source source, Record record) {
    Outputs outputs = recorded_outputs(config, source, record);
    const bool is_fragment = outputs.empty();
    return {.source = std::move(source),
            .record = std::move(record),
            .outputs = std::move(outputs),
            .is_fragment = is_fragment};
}

Outputs claimed_outputs(const Config& config, const Figure& figure) {
    if (figure.is_fragment)
        return {};
    return figure.stale ? first_pages(config, figure.source) : figure.outputs;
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
    VersionCounts counts;
    for (const Figure& figure : survey.figures)
        counts.add(figure.record);
    return counts.most_common();
}

Toolchain recorded_toolchain(const FileTree& files) {
    VersionCounts counts;
    for (const std::string& path : list_records(files))
        counts.add(read_record(files, source_of_record(path)));
    return counts.most_common();
}

std::string command_to_mend(const Figure& figure) {
    return "figrender build " + shell_quote(figure.source.id) +
           (figure.stale && figure.stale->needs_overwrite ? " --overwrite" : "");
}

} // namespace figrender
