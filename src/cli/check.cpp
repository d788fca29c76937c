#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "lock/survey.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

void report_freshness(const Survey& survey, Reporter& reporter) {
    reporter.report(survey.warnings);
    std::size_t stale = 0;
    for (const Figure& figure : survey.figures) {
        const auto problem = problem_of(figure);
        if (!problem) {
            reporter.add_figure({figure.source.id, figure.source.is_kept ? "kept" : "fresh", "",
                                 written_paths(figure)});
            continue;
        }
        ++stale;
        reporter.report(*problem);
        reporter.add_figure({figure.source.id, "stale",
                             figure.collision ? figure.collision->message : figure.stale->reason,
                             paths_of(figure.outputs)});
    }
    for (const Orphan& orphan : survey.orphans)
        reporter.report(describe_orphan(orphan, Severity::error));
    const auto obsolete = obsolete_records(survey);
    for (const std::string& path : obsolete)
        reporter.report({.location = {path},
                         .message = "the source of this record is gone; run `figrender build`",
                         .rule = "orphan"});

    const std::size_t orphans = survey.orphans.size() + obsolete.size();
    reporter.say(fmt::format("{}: {}{}", count_of(survey.figures.size(), "source"),
                             stale == 0 ? "all fresh" : fmt::format("{} stale", stale),
                             orphans == 0 ? "" : ", " + count_of(orphans, "orphan")));
}

} // namespace

int run_check(const Options& options, Reporter& reporter) {
    if (!options.staged) {
        const Project project = reporter.open_project();
        const FolderLock lock = reporter.lock_project(FolderLock::Mode::shared);
        report_freshness(survey_project(project), reporter);
    } else if (const auto project = reporter.open_staged_project()) {
        report_freshness(survey_project(*project), reporter);
        if (reporter.status() != exit_fine)
            reporter.report({Severity::note,
                             {},
                             "only what is staged was checked",
                             "after building, `git add` the sources, the SVGs and figrender.lock"});
    }
    return reporter.status();
}

} // namespace figrender
