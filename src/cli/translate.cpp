#include "base/containers.hpp"
#include "base/git.hpp"
#include "base/hash.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "pipeline/fold.hpp"
#include "pipeline/selection.hpp"
#include "pipeline/shared_catalogs.hpp"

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

/// Removes files that a catalog has replaced, but only those that git could bring back.
class Remover {
public:
    Remover(const Project& project, Reporter& reporter) : project_(project), reporter_(reporter) {
        try {
            commit_ = git::files_at(project.root(), "HEAD");
        } catch (const SetupError&) {
            // With no commit, nothing is removed.
        }
    }

    /// `noun` says what they are. All are judged first, since one may be a link to another.
    void remove(const std::vector<std::string>& paths, const std::string& noun,
                const std::string& successor) const {
        std::vector<std::string> held;
        for (const std::string& path : paths) {
            if (can_be_restored(path))
                held.push_back(path);
            else
                reporter_.report(
                    {Severity::warning,
                     {path},
                     fmt::format("git does not hold this {} as it is now, so it was not removed",
                                 noun),
                     fmt::format(
                         "{} draws the same picture, and is used once you remove the {}: rm {}",
                         successor, noun, shell_quote(path))});
        }
        for (const std::string& path : held)
            project_.files.remove(path);
    }

private:
    bool can_be_restored(const std::string& path) const {
        const auto committed = commit_ ? commit_->read(path) : std::nullopt;
        return committed && normalise_line_ends(*committed) ==
                                normalise_line_ends(project_.files.read(path).value_or(""));
    }

    const Project& project_;
    Reporter& reporter_;
    std::optional<FileTree> commit_;
};

/// `translate` with --to, --gather or --check.
class CatalogCommand {
public:
    CatalogCommand(const Project& project, const SourceSet& set, const Families& selected,
                   const Options& options, Reporter& reporter)
        : project_(project), set_(set), selected_(selected), options_(options),
          reporter_(reporter) {}

    void run() try {
        if (!project_.config.catalog.empty())
            update_shared();
        else if (options_.gather)
            throw SetupError({}, "--gather needs a shared catalog to gather into",
                             R"(add to figrender.toml: catalog = "locale/{lang}/figures.po")");
        else
            for (const std::string& language : languages())
                update_beside(language);
        if (options_.only_checks)
            reporter_.say(fmt::format(
                "{}: {}", count_of(files_, "file"),
                incomplete_ == 0 ? "all complete" : fmt::format("{} incomplete", incomplete_)));
    } catch (const InputError& error) {
        reporter_.report(error.diagnostics());
    }

private:
    std::vector<std::string> languages() const {
        if (!options_.to.empty())
            return {project_language(project_.config, options_.to)};
        std::vector<std::string> languages = project_.config.languages;
        if (!options_.only_checks || project_.config.catalog.empty())
            std::erase_if(languages, [&](const std::string& language) {
                return std::ranges::none_of(selected_, [&](const auto& named) {
                    const Source* const catalog = named.second.catalog_in(language);
                    return catalog && !catalog->is_from_shared_catalog;
                });
            });
        return languages;
    }

    void update_beside(const std::string& language) {
        const catalog::Memory memory = translations_into(project_, set_, language);
        const Families all = find_families(project_.config, set_);
        const CatalogUsers users = catalog_users(project_, all, language);
        const auto [families, failures] = generated_.one_for_each_figure(selected_, all, language);
        reporter_.report(failures);
        std::vector<CatalogUpdate> updates;
        for (const auto& [name, family] : families) {
            auto [update, diagnostics] =
                plan_catalog(project_, family, language, memory, users, generated_, options_.names);
            reporter_.report(diagnostics);
            try {
                apply(update, language);
                updates.push_back(std::move(update));
            } catch (const InputError& error) {
                reporter_.report(error.diagnostics());
            }
        }
        sum_up(updates, language);
    }

    void update_shared() {
        const ProjectFonts fonts = options_.only_checks ? ProjectFonts() : load_fonts(project_);
        SharedCatalogs catalogs(project_, set_, {options_.names, options_.gather, fonts.set.get()});
        std::vector<std::pair<std::string, SharedCatalogs::Update>> updates;
        for (const std::string& language : languages())
            updates.emplace_back(language, catalogs.plan(language, selected_));
        const CatalogUpdate blank =
            project_.config.catalog_template.empty() ? CatalogUpdate() : catalogs.plan_template();

        std::size_t gathered = 0;
        for (const auto& [language, update] : updates) {
            apply(update, language);
            reporter_.report(update.strays);
            for (const Diagnostic& reason : update.staying) {
                reporter_.report(reason);
                reporter_.add_figure({reason.location.path, "kept", reason.message});
            }
            for (const std::string& path : update.gathered)
                reporter_.add_figure({path, "gathered"});
            if (!update.gathered.empty())
                Remover(project_, reporter_).remove(update.gathered, "catalog", update.path);
            gathered += update.gathered.size();
        }
        apply(blank, "");
        for (const auto& [language, update] : updates)
            sum_up({update}, language);
        if (options_.gather)
            reporter_.say(fmt::format("{} gathered{}", count_of(gathered, "catalog"),
                                      gathered > 0 ? "; now run `figrender build`" : ""));
    }

    /// `language` is empty for the template.
    void apply(const CatalogUpdate& update, const std::string& language) {
        if (update.path.empty())
            return;
        ++files_;
        std::string counts = count_of(update.messages, "message");
        if (!language.empty())
            counts += fmt::format(", {} empty, {} fuzzy", update.empty, update.fuzzy);
        if (options_.only_checks) {
            reporter_.add_figure(
                {update.path, update.added.empty() ? "complete" : "incomplete", counts});
            if (!update.added.empty())
                report_incomplete(update, language);
            return;
        }
        if (!update.text.empty()) {
            write_catalog(project_, update.path, update.text);
            reporter_.add_written_file(project_.root() / update.path);
            reporter_.say(fmt::format("wrote {}: {}", update.path, counts));
        }
        reporter_.add_figure({update.path, update.text.empty() ? "unchanged" : "written", counts});
    }

    void report_incomplete(const CatalogUpdate& update, const std::string& language) {
        ++incomplete_;
        const std::size_t others = update.added.size() - 1;
        reporter_.report(
            {.location = {update.path},
             .message = fmt::format(
                 "this {} {} {}{}", language.empty() ? "template" : "catalog",
                 project_.files.exists(update.path) ? "lacks" : "does not exist, and should have",
                 quote_string(update.added.front()),
                 others == 0 ? "" : " and " + count_of(others, "more message")),
             .hint = fmt::format("run `figrender translate --to {}`",
                                 language.empty() ? project_.config.languages.back() : language)});
    }

    void sum_up(const std::vector<CatalogUpdate>& updates, const std::string& language) {
        if (options_.only_checks)
            return;
        std::set<std::string> names_left_out;
        std::size_t catalogs = 0;
        std::size_t to_do = 0;
        for (const CatalogUpdate& update : updates) {
            names_left_out.insert(update.names_left_out.begin(), update.names_left_out.end());
            catalogs += update.path.empty() ? 0 : 1;
            to_do += update.empty + update.fuzzy;
        }
        for (const CatalogUpdate& update : updates)
            if (catalogs == 0 && !options_.paths.empty() && !update.reason.empty())
                reporter_.say(update.reason);
        reporter_.say(fmt::format("{} for {}: {} to translate", count_of(catalogs, "catalog"),
                                  language, count_of(to_do, "message")));
        if (!names_left_out.empty())
            reporter_.say(fmt::format("left as written: {}, such as {}; `--names` lists those too",
                                      count_of(names_left_out.size(), "name"),
                                      quote_string(*names_left_out.begin())));
    }

    const Project& project_;
    const SourceSet& set_;
    const Families& selected_;
    const Options& options_;
    Reporter& reporter_;
    GeneratedTexts generated_{project_};
    std::size_t files_ = 0;
    std::size_t incomplete_ = 0;
};

void fold_twins(const Project& project, const Families& families, const std::string& language,
                const Options& options, Reporter& reporter) {
    const Survey survey = survey_project(project);
    const FileUsers users(project, survey);
    const Remover remover(project, reporter);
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
            remover.remove({twin}, "twin", fold.catalog_path);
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
        CatalogCommand(project, set, selected, options, reporter).run();
    return reporter.status();
}

} // namespace figrender
