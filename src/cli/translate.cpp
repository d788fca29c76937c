#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/replaced_files.hpp"
#include "cli/translate_catalogs.hpp"
#include "pipeline/fold.hpp"
#include "pipeline/selection.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

std::string project_language(const Config& config, const std::string& tag) {
    if (const auto language = listed_language(config.languages, tag))
        return *language;
    throw SetupError({},
                     fmt::format("'{}' is not one of the project's languages ({})", tag,
                                 join(config.languages, ", ")),
                     "add it to `languages` in figrender.toml");
}

void fold_twins(const Project& project, const Families& families, const std::string& language,
                const Options& options, Reporter& reporter) {
    const Survey survey = survey_project(project);
    const FileUsers users(project, survey);
    const ReplacedFiles replaced(project, reporter);
    Engine engine({.jobs = options.jobs});
    std::size_t twins = 0;
    std::size_t folded = 0;
    for (const auto& [name, family] : families) {
        const auto folds = plan_folds(project, survey, users, family, language, engine);
        // While a twin has no catalog, the catalogs of the others could be taken for its own. So
        // all are written before any twin is removed.
        for (const auto& [fold, diagnostics] : folds)
            if (!fold.catalog.empty())
                write_catalog(project, fold.catalog_path, fold.catalog);
        for (const auto& [fold, diagnostics] : folds) {
            const std::string& twin = fold.twin.path;
            ++twins;
            reporter.report(diagnostics);
            reporter.add_figure({twin, fold.catalog.empty() ? "kept" : "folded",
                                 diagnostics.empty() ? "" : diagnostics.front().message});
            if (fold.catalog.empty())
                continue;
            ++folded;
            reporter.add_written_file(project.root() / fold.catalog_path);
            replaced.remove({twin}, "twin", fold.catalog_path);
            reporter.say(fmt::format("folded {} into {}", twin, fold.catalog_path));
        }
    }
    const std::string next_steps =
        project.config.catalog.empty()
            ? "`figrender build`"
            : "`figrender build`, commit, and run `figrender translate --gather`";
    reporter.say(fmt::format("{}: {} folded{}", count_of(twins, "twin"), folded,
                             folded > 0 ? "; now run " + next_steps : ""));
}

} // namespace

int run_translate(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const std::string& asked = options.fold ? options.from : options.to;
    const std::string language =
        asked.empty() ? project.config.languages.front() : project_language(project.config, asked);
    check_encoding(project.config);
    const FolderLock lock = reporter.lock_project(
        options.only_checks ? FolderLock::Mode::shared : FolderLock::Mode::exclusive);
    const SourceSet set = find_sources(project);
    const auto paths = transformed(options.paths, [&](const std::string& argument) {
        return below_root(project, options.directory, argument);
    });
    const Families selected = select_families(project, find_families(project.config, set), paths);
    if (options.fold)
        fold_twins(project, selected, language, options, reporter);
    else
        translate_catalogs(project, set, selected, asked.empty() ? "" : language, options,
                           reporter);
    return reporter.status();
}

} // namespace figrender
