#include "base/host.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "lock/survey.hpp"
#include "pipeline/render.hpp"
#include "review/report.hpp"

namespace figrender {
namespace {

void check_replaceable(const fs::path& file) {
    if (const auto old = read_file(file); old && !contains(*old, review::report_marker))
        throw SetupError({file.string()},
                         "the report would replace this file, which is not an earlier report",
                         "give --out a folder of its own");
}

/// The report shows outputs, so an edit that has not been built is not in it.
std::vector<std::string> warn_of_stale_figures(const Survey& survey, Reporter& reporter) {
    std::vector<std::string> stale;
    for (const Figure& figure : survey.figures) {
        if (auto problem = problem_of(figure)) {
            stale.push_back(figure.source.id);
            problem->severity = Severity::warning;
            reporter.report(*problem);
        }
    }
    for (const Orphan& orphan : survey.orphans)
        reporter.report(describe_orphan(orphan, Severity::warning));
    return stale;
}

void tell_of(const review::Change& change, Reporter& reporter) {
    for (const std::string& problem : change.problems)
        reporter.report({Severity::warning, {change.path}, problem});
    reporter.say((change.old_path.empty() ? "" : change.old_path + " → ") + change.path + ": " +
                 describe(change));
    reporter.add_figure(
        {change.source, std::string(name_of(change.kind)), describe(change), {change.path}});
}

} // namespace

int run_diff(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const fs::path folder = resolve_links(options.directory / options.out);
    const fs::path page = folder / "index.html";
    const fs::path summary = folder / "summary.md";
    check_replaceable(page);
    check_replaceable(summary);
    const review::Revision revision(project.files, options.revision);

    const FolderLock lock = reporter.lock_project(FolderLock::Mode::shared);
    const Survey survey = survey_project(project);
    const auto differing = review::find_differing(project, survey, revision);
    review::Report report{
        options.revision, revision.commit(), std::vector<review::Change>(differing.size()),
        warn_of_stale_figures(survey, reporter), review::toolchain_changes(survey, revision)};
    for (const std::string& change : report.toolchain_changes)
        reporter.say(change);
    const ProjectFonts fonts = load_fonts(project);
    for_each_in_parallel(
        differing.size(), options.jobs > 0 ? options.jobs : usable_cores(),
        [&](std::size_t i) { report.changes[i] = review::examine(differing[i], *fonts.set); },
        [&](std::size_t i) { tell_of(report.changes[i], reporter); });

    for (const review::Change& change : report.changes)
        for (const review::Drift& drift : drift_of(report, change))
            reporter.report({Severity::warning, {change.path}, drift.text()});

    StagedFile(page, to_html(report)).commit();
    StagedFile(summary, to_markdown(report)).commit();
    reporter.add_written_file(page);
    reporter.add_written_file(summary);
    reporter.say(tally(report) + "; see " + display_path(project.root(), page));
    return exit_fine;
}

} // namespace figrender
