#include "lint/lint.hpp"

#include "base/strings.hpp"
#include "cli/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

int run_lint(const Options& options, Reporter& reporter) {
    const auto project = options.staged ? reporter.open_staged_project() : reporter.open_project();
    if (!project)
        return exit_fine;
    const lint::Report report = lint::check_project(*project, options.since);
    reporter.report(report.findings);

    const auto count = [&](Severity severity) {
        return static_cast<std::size_t>(
            std::ranges::count(report.findings, severity, &Diagnostic::severity));
    };
    const std::size_t errors = count(Severity::error);
    const std::size_t warnings = count(Severity::warning);
    reporter.say(fmt::format("{} and {}: {}, {}", count_of(report.sources, "source"),
                             count_of(report.pages, "page"), count_of(errors, "error"),
                             count_of(warnings, "warning")));
    return errors > 0 || (options.strict && warnings > 0) ? exit_figure_problem : exit_fine;
}

} // namespace figrender
