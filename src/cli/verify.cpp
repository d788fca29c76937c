#include "base/git.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "lock/unchanged.hpp"
#include "pipeline/compare.hpp"
#include "pipeline/engine.hpp"
#include "pipeline/selection.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

/// The value is the figure's state in the report.
Result<std::string> verdict_on(const Project& project, const Figure& figure,
                               const Result<Render>& render, const FontSet& fonts) {
    if (figure.collision)
        return {"failed", {*figure.collision}};
    if (!render.ok())
        return {"failed", render.diagnostics};
    Diagnostics mismatches = compare_with_project(project, figure, render.value, fonts);
    return {mismatches.empty() ? "verified" : "differs", std::move(mismatches)};
}

/// Reports those that have not changed since the revision as fresh, and takes them out.
void leave_out_unchanged(std::vector<Figure*>& figures, const Project& project,
                         const Survey& survey, const std::string& revision, Reporter& reporter) {
    const auto unchanged =
        unchanged_figures(project, survey, git::files_at(project.root(), revision));
    reporter.report(unchanged.diagnostics);
    const auto is_unchanged = [&](const Figure* figure) {
        return unchanged.value.contains(figure->source.id);
    };
    for (const Figure* figure : figures)
        if (is_unchanged(figure))
            reporter.add_figure({figure->source.id, "fresh", "", paths_of(figure->outputs)});
    std::erase_if(figures, is_unchanged);
}

} // namespace

int run_verify(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const FolderLock lock = reporter.lock_project(FolderLock::Mode::shared);
    Survey survey = survey_project(project);
    doubt_translations_of_stale_generators(survey);

    // Dealt out in turn, so that a folder of slow figures is spread over the shards.
    std::vector<Figure*> figures;
    for (std::size_t position = 0;
         Figure * figure : select_figures(project, survey, options.paths, options.directory))
        if (!figure->source.is_kept && position++ % options.shard_count == options.shard - 1)
            figures.push_back(figure);

    const std::size_t sources = figures.size();
    std::string summary = count_of(sources, "source") + ": ";
    if (!options.since.empty()) {
        leave_out_unchanged(figures, project, survey, options.since, reporter);
        summary += fmt::format("{} rendered, {} unchanged since {}; ", figures.size(),
                               sources - figures.size(), options.since);
    }

    std::vector<Result<std::string>> verdicts(figures.size());
    std::size_t verified = 0;
    Engine engine({.jobs = options.jobs});
    const auto judge = [&](std::size_t i, const Result<Render>& render) {
        verdicts[i] = verdict_on(project, *figures[i], render, engine.fonts());
    };
    engine.render(project, survey, figures, judge, [&](std::size_t i) {
        const Result<std::string>& verdict = verdicts[i];
        verified += verdict.ok() ? 1 : 0;
        reporter.report(verdict.diagnostics);
        reporter.add_figure({figures[i]->source.id, verdict.value,
                             verdict.diagnostics.empty() ? "" : verdict.diagnostics.front().message,
                             paths_of(figures[i]->outputs)});
        reporter.show_progress(fmt::format("verifying {}/{}", i + 1, figures.size()));
    });
    reporter.say(summary + (verified == figures.size()
                                ? "all reproduced"
                                : fmt::format("{} not reproduced", figures.size() - verified)));
    return reporter.status();
}

} // namespace figrender
