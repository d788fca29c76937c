#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/project_lock.hpp"
#include "cli/staged.hpp"
#include "lock/findings.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

int report_freshness(const Survey& survey, Reporter& reporter) {
    reporter.report(survey.warnings);
    std::size_t stale = 0;
    for (const Figure& figure : survey.figures) {
        if (!figure.collision && !figure.stale) {
            reporter.add_figure({figure.source.id, "fresh", "", paths_of(figure.outputs)});
            continue;
        }
        ++stale;
        reporter.report(figure.collision ? *figure.collision : describe_stale(figure));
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
    return stale + orphans == 0 ? exit_fine : exit_figure_problem;
}

int check_staged(const Options& options, Reporter& reporter) {
    const auto project = open_staged_project(options, reporter);
    const int status = project ? report_freshness(survey_project(*project), reporter) : exit_fine;
    if (status != exit_fine)
        reporter.report({Severity::note,
                         {},
                         "only what is staged was checked",
                         "after building, `git add` the sources, the SVGs and figrender.lock"});
    return status;
}

} // namespace

int run_check(const Options& options, Reporter& reporter) {
    if (options.staged)
        return check_staged(options, reporter);
    const Project project = reporter.open_project();
    const FolderLock lock = lock_project(project, FolderLock::Mode::shared, reporter);
    return report_freshness(survey_project(project), reporter);
}

} // namespace figrender
