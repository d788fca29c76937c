#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/turns.hpp"
#include "pipeline/compare.hpp"
#include "pipeline/selection.hpp"

#include <fmt/core.h>

namespace figrender {
namespace {

struct Verdict {
    std::string state = "verified";
    int status = exit_fine;
    Diagnostics diagnostics;
};

Verdict verdict_on(const Project& project, const Figure& figure, const Rendered& rendered) {
    if (figure.collision)
        return {"failed", exit_figure_problem, {*figure.collision}};
    if (rendered.error)
        return {"failed",
                rendered.is_setup_error ? exit_cannot_run : exit_figure_problem,
                {*rendered.error}};
    if (const auto mismatch = compare_with_project(project, figure, rendered))
        return {"differs", mismatch->toolchain_differs ? exit_cannot_run : exit_figure_problem,
                mismatch->diagnostics};
    return {};
}

} // namespace

int run_verify(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const FolderLock lock = take_turn(project, FolderLock::Mode::shared, reporter);
    Survey survey = survey_project(project);

    // Dealt out in turn, so that a folder of slow figures is spread over the shards.
    std::vector<Figure*> figures;
    for (std::size_t position = 0;
         Figure * figure : select_figures(project, survey, options.paths, options.directory))
        if (position++ % options.shard_count == options.shard - 1)
            figures.push_back(figure);

    std::vector<Verdict> verdicts(figures.size());
    int status = exit_fine;
    std::size_t verified = 0;
    const auto judge = [&](std::size_t i, const Rendered& rendered) {
        verdicts[i] = verdict_on(project, *figures[i], rendered);
    };
    Engine(options.jobs).render(project, figures, judge, [&](std::size_t i) {
        const Verdict& verdict = verdicts[i];
        status = std::max(status, verdict.status);
        verified += verdict.status == exit_fine ? 1 : 0;
        reporter.report(verdict.diagnostics);
        reporter.add_figure({figures[i]->source.path, verdict.state,
                             verdict.diagnostics.empty() ? "" : verdict.diagnostics.front().message,
                             figures[i]->outputs});
        reporter.show_progress(fmt::format("verifying {}/{}", i + 1, figures.size()));
    });
    reporter.say(count_of(figures.size(), "source") +
                 (verified == figures.size()
                      ? ": all reproduced"
                      : fmt::format(": {} not reproduced", figures.size() - verified)));
    return status;
}

} // namespace figrender
