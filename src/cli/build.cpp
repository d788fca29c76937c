#include "pipeline/build.hpp"

#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "lock/survey.hpp"
#include "pipeline/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

int run_build(const Options& options, Reporter& reporter) {
    reporter.add_inputs({std::string(config_file_name)}); // Also if it is wrong.
    const Project project = reporter.open_project();
    const FolderLock lock = reporter.lock_project(FolderLock::Mode::exclusive);
    Survey survey = survey_project(project);
    auto selected = select_figures(project, survey, options.paths, options.directory);
    if (const auto links = options.overwrite ? make_room_for_translations(project, selected)
                                             : std::vector<std::string>();
        !links.empty()) {
        for (const std::string& link : links)
            reporter.say(
                fmt::format("replaced the link {} by a folder with a link to each file", link));
        survey = survey_project(project);
        selected = select_figures(project, survey, options.paths, options.directory);
    }
    reporter.report(survey.warnings);
    reporter.add_inputs(globs_to_watch(project.config, {})); // Also if the build stops.

    std::map<std::string, std::size_t> counts;
    Inputs inputs;
    BuildListener listener;
    listener.on_progress = [&](std::size_t done, std::size_t total) {
        reporter.show_progress(fmt::format("rendering {}/{}", done, total));
    };
    listener.on_pruned = [&](const std::string& path) { reporter.say("removed " + path); };
    listener.on_result = [&](const Result<Built>& result) {
        const Built& built = result.value;
        ++counts[state_of(result)];
        for (const Diagnostic& diagnostic : result.diagnostics)
            if (std::ranges::count(project.config.lint.ignore, diagnostic.rule,
                                   &LintConfig::IgnoredRule::name) == 0)
                reporter.report(diagnostic);
        reporter.add_figure({built.figure->source.id, state_of(result), built.reason,
                             written_paths(*built.figure)});
        inputs.add(built.inputs);
        if (built.figure->record)
            inputs.add(built.figure->record->inputs);
        for (const std::string& path : built.written) {
            reporter.say("wrote " + path);
            reporter.add_written_file(path);
        }
    };
    Engine engine({.jobs = options.jobs});
    build(project, survey, selected,
          {options.force, options.overwrite, options.prune, options.paths.empty()}, engine,
          listener);
    reporter.add_inputs(globs_to_watch(project.config, inputs));

    // A partial build answers for the whole project's collisions too.
    for (const Figure& figure : survey.figures)
        if (figure.collision)
            reporter.report(*figure.collision);
    for (const Orphan& orphan : survey.orphans) {
        const bool refused = options.prune && orphan.edited;
        reporter.report(describe_orphan(orphan, refused ? Severity::error : Severity::warning));
    }

    std::vector<std::string> tally;
    std::size_t total = 0;
    for (const auto& [state, count] : counts)
        total += count;
    for (const char* state : {"rendered", "fresh", "kept", "failed"})
        if (counts[state] > 0)
            tally.push_back(fmt::format("{} {}", counts[state], state));
    const std::string none =
        project.config.folders.empty() ? "no sources in " + project.config.sources : "no sources";
    reporter.say(tally.empty() ? none : count_of(total, "source") + ": " + join(tally, ", "));
    return reporter.status();
}

} // namespace figrender
