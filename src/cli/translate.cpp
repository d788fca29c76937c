#include "base/containers.hpp"
#include "base/git.hpp"
#include "base/hash.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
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

void update_catalogs(const Project& project, const SourceSet& set, const Families& selected,
                     const std::string& language, const Options& options, Reporter& reporter) {
    const catalog::Memory memory = translations_into(project, set, language);
    const Families all = find_families(project.config, set);
    const CatalogUsers users = catalog_users(project, all, language);
    GeneratedTexts generated(project);
    const auto [families, failures] = generated.one_for_each_figure(selected, all, language);
    reporter.report(failures);
    std::set<std::string> names_left_out;
    std::vector<std::string> reasons;
    std::size_t catalogs = 0;
    std::size_t to_do = 0;
    for (const auto& [name, family] : families) {
        const auto [update, diagnostics] =
            update_catalog(project, family, language, memory, users, generated, options.names);
        names_left_out.insert(update.names_left_out.begin(), update.names_left_out.end());
        reporter.report(diagnostics);
        if (!update.reason.empty())
            reasons.push_back(update.reason);
        if (update.path.empty())
            continue;
        ++catalogs;
        to_do += update.empty + update.fuzzy;
        const std::string counts =
            fmt::format("{}, {} empty, {} fuzzy", count_of(update.messages, "message"),
                        update.empty, update.fuzzy);
        reporter.add_figure({update.path, update.is_written ? "written" : "unchanged", counts});
        if (update.is_written) {
            reporter.add_written_file(project.root() / update.path);
            reporter.say(fmt::format("wrote {}: {}", update.path, counts));
        }
    }
    if (catalogs == 0 && !options.paths.empty())
        for (const std::string& reason : reasons)
            reporter.say(reason);
    reporter.say(fmt::format("{} for {}: {} to translate", count_of(catalogs, "catalog"), language,
                             count_of(to_do, "message")));
    if (!names_left_out.empty())
        reporter.say(fmt::format("left as written: {}, such as {}; `--names` lists those too",
                                 count_of(names_left_out.size(), "name"),
                                 quote_string(*names_left_out.begin())));
}

std::optional<FileTree> last_commit(const Project& project) try {
    return git::files_at(project.root(), "HEAD");
} catch (const SetupError&) {
    return std::nullopt;
}

bool can_be_restored(const Project& project, const std::optional<FileTree>& commit,
                     const std::string& path) {
    const auto committed = commit ? commit->read(path) : std::nullopt;
    return committed && normalise_line_ends(*committed) ==
                            normalise_line_ends(project.files.read(path).value_or(""));
}

void fold_twins(const Project& project, const Families& families, const std::string& language,
                const Options& options, Reporter& reporter) {
    const Survey survey = survey_project(project);
    const FileUsers users(project, survey);
    const auto commit = last_commit(project);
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
            if (can_be_restored(project, commit, twin))
                project.files.remove(twin);
            else
                reporter.report(
                    {Severity::warning,
                     {twin},
                     "git does not hold this twin as it is now, so it was not removed",
                     fmt::format(
                         "{} draws the same picture, and is used once you remove the twin: rm {}",
                         fold.catalog_path, shell_quote(twin))});
            reporter.say(fmt::format("folded {} into {}", twin, fold.catalog_path));
        }
    }
    reporter.say(fmt::format("{}: {} folded{}", count_of(twins, "twin"), folded,
                             folded > 0 ? "; now run `figrender build`" : ""));
}

} // namespace

int run_translate(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const std::string& asked = options.fold ? options.from : options.to;
    const std::string language =
        asked.empty() ? project.config.languages.front() : project_language(project.config, asked);
    check_encoding(project.config);
    const FolderLock lock = reporter.lock_project(FolderLock::Mode::exclusive);
    const SourceSet set = find_sources(project);
    const auto paths = transformed(options.paths, [&](const std::string& argument) {
        return below_root(project, options.directory, argument);
    });
    const Families selected = select_families(project, find_families(project.config, set), paths);
    if (options.fold)
        fold_twins(project, selected, language, options, reporter);
    else
        update_catalogs(project, set, selected, language, options, reporter);
    return reporter.status();
}

} // namespace figrender
