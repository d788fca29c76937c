#include "cli/translate_catalogs.hpp"

#include "base/strings.hpp"
#include "cli/replaced_files.hpp"
#include "pipeline/render.hpp"
#include "pipeline/shared_catalogs.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

class CatalogCommand {
public:
    CatalogCommand(const Project& project, const SourceSet& set, const Families& selected,
                   const std::string& language, const Options& options, Reporter& reporter)
        : project_(project), set_(set), selected_(selected), asked_language_(language),
          options_(options), reporter_(reporter) {}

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
        if (!asked_language_.empty())
            return {asked_language_};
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
                ReplacedFiles(project_, reporter_).remove(update.gathered, "catalog", update.path);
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
                                 language.empty() ? languages().back() : language)});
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
    const std::string& asked_language_;
    const Options& options_;
    Reporter& reporter_;
    GeneratedTexts generated_{project_};
    std::size_t files_ = 0;
    std::size_t incomplete_ = 0;
};

} // namespace

void translate_catalogs(const Project& project, const SourceSet& set, const Families& selected,
                        const std::string& language, const Options& options, Reporter& reporter) {
    CatalogCommand(project, set, selected, language, options, reporter).run();
}

} // namespace figrender
