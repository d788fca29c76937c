#include "pipeline/build.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "lock/dedicated_folders.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/wordless.hpp"
#include "project/linked_folders.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

class Build {
public:
    Build(const Project& project, Survey& survey, std::vector<Figure*> selected,
          const BuildOptions& options, const BuildListener& listener)
        : project_(project), survey_(survey), selected_(std::move(selected)), options_(options),
          listener_(listener), committer_(project, options.overwrite),
          claims_(claims_of_sources(project, survey.figures)), results_(selected_.size()) {}

    void run(Engine& engine) {
        claim_outputs();
        // A generator's translations wait for its own figures, so that a run which fails changes
        // none of them.
        const auto waiting = std::ranges::find_if(
            selected_, [](const Figure* figure) { return follows_generator(*figure); });
        Batch batch;
        for (std::size_t i = 0; i < selected_.size(); ++i)
            if (!follows_generator(*selected_[i]) && needs_rendering(i))
                batch.push_back(i);
        render(engine, batch, static_cast<std::size_t>(waiting - selected_.begin()));
        batch = translations_to_render();
        render(engine, batch, results_.size());
        report_until(results_.size());
        if (!survey_.toolchain_of_whole)
            tidy(total_ > 0);
    }

    /// The ids of the sources that draw several figures, and now draw other ones than before.
    const std::set<std::string>& regrouped() const { return regrouped_; }

private:
    using Batch = std::vector<std::size_t>; ///< Places in `selected_`.

    /// Otherwise it gets its result here.
    bool needs_rendering(std::size_t i) {
        const Figure& figure = *selected_[i];
        if (figure.collision)
            results_[i] = {{&figure, figure.collision->message}, {*figure.collision}};
        else if (!figure.stale && (!options_.force || figure.source.is_kept))
            results_[i] = {{&figure}, figure.record->warnings};
        return !results_[i].value.figure;
    }

    /// A generator that has just been built brings along those that are stale now, selected or not.
    Batch translations_to_render() {
        const std::set<const Figure*> chosen(selected_.begin(), selected_.end());
        for (Figure& figure : survey_.figures) {
            if (!follows_generator(figure) || !rebuilt_.contains(figure.source.original->id))
                continue;
            judge_by_generator(figure, generator_of(survey_, figure));
            if (figure.stale && !chosen.contains(&figure))
                selected_.push_back(&figure);
        }
        results_.resize(selected_.size());
        Batch batch;
        for (std::size_t i = 0; i < selected_.size(); ++i) {
            if (!follows_generator(*selected_[i]) || !needs_rendering(i))
                continue;
            const Figure& generator = generator_of(survey_, *selected_[i]);
            if (const auto failure = failures_.find(generator.source.id);
                failure != failures_.end()) {
                results_[i] = failure->second;
                results_[i].value.figure = selected_[i];
            } else if (!generator.stale) {
                batch.push_back(i);
            }
        }
        return batch;
    }

    /// Reports results as they come, but none from `wait_at` on.
    void render(Engine& engine, const Batch& batch, std::size_t wait_at) {
        if (batch.empty())
            return;
        listener_.on_progress(done_, total_ += batch.size());
        const auto figures = transformed(batch, [&](std::size_t i) { return selected_[i]; });
        const auto use = [&](std::size_t i, Result<Render> render) {
            Figure& figure = *figures[i];
            Result<Built>& result = results_[batch[i]];
            if (follows_generator(figure) && render.ok())
                tie_to_generator(figure, render);
            if (can_be_judged(figure, render))
                result = commit(figure, render);
            if (!result.ok())
                failures_[figure.source.id] = result;
            else
                rebuilt_.insert(figure.source.id);
        };
        engine.render(project_, survey_, figures, use, [&](std::size_t i) {
            report_until(std::min(batch[i] + 1, wait_at));
            listener_.on_progress(++done_, total_);
        });
    }

    /// It takes the hash that the generator's record has, or one that never writes the same bytes
    /// twice could never be fresh.
    void tie_to_generator(const Figure& translation, Result<Render>& render) {
        const Source& generator = *translation.source.original;
        Hashes recorded = written_for(translation, generator_of(survey_, translation));
        if (const std::string& hash = recorded.at(generator.figure);
            !hash.empty() && hash != value_or_empty(render.value.figures, ""))
            render.diagnostics.push_back(
                {Severity::warning,
                 {translation.source.path},
                 generator.id +
                     " wrote something else for this translation than for its own figure",
                 "it is not deterministic, or reads a file that `inputs` does not list. Mend that, "
                 "and run `figrender build --force " +
                     shell_quote(generator.id) + '`'});
        render.value.figures = std::move(recorded);
    }

    void claim_outputs() {
        const std::set<const Figure*> rebuilt(selected_.begin(), selected_.end());
        for (const Figure& figure : survey_.figures)
            for (const Output& output : claimed_outputs(project_.config, figure))
                claims_.claim(output.path, figure.source);
        // A stale figure that this build leaves alone keeps all its pages.
        for (const Figure& figure : survey_.figures) {
            if (rebuilt.contains(&figure) || options_.whole_project)
                continue;
            for (const std::string& output : written_paths(figure))
                if (const Source* const other = claims_.claim(output, figure.source))
                    for (Figure* each : selected_)
                        if (&each->source == other && !each->collision)
                            each->collision = collision_error(output, *other, figure.source);
        }
    }

    /// A survey of a few figures cannot tell whether a new output is another figure's.
    bool can_be_judged(const Figure& figure, const Result<Render>& render) const {
        return !survey_.toolchain_of_whole || !render.ok() ||
               std::ranges::equal(render.value.outputs, figure.outputs,
                                  [](const RenderedOutput& rendered, const Output& old) {
                                      return rendered.output.id == old.id;
                                  });
    }

    Result<Built> commit(Figure& figure, const Result<Render>& render) {
        Result<Built> result{{.figure = &figure,
                              .reason = figure.stale ? figure.stale->reason : "--force",
                              .inputs = render.value.inputs,
                              .time = render.value.time},
                             render.diagnostics};
        if (!render.ok()) {
            if (!figure.stale && !has_setup_errors(render.diagnostics))
                record_failure(figure, result.diagnostics);
            return result;
        }
        if (auto refusal = claim(figure.source, render.value)) {
            result.diagnostics.push_back(std::move(*refusal));
            return result;
        }
        Result<Commit> commit = committer_.commit(figure, render);
        add_new(result.diagnostics, commit.diagnostics);
        if (commit.ok()) {
            result.value.written = std::move(commit.value.written);
            const auto names_in = [](const Record& record) {
                return transformed(record.figures, [](const auto& each) { return each.first; });
            };
            if (figure.source.draws_several &&
                names_in(figure.record.value_or(Record())) != names_in(commit.value.record))
                regrouped_.insert(figure.source.id);
            figure.record = std::move(commit.value.record);
            figure.stale.reset();
            figure.outputs = recorded_outputs(project_.config, figure.source, *figure.record);
            figure.is_fragment = figure.outputs.empty();
        }
        return result;
    }

    /// The survey knew only a figure's first pages, and none of a source that draws several.
    std::optional<Diagnostic> claim(const Source& source, const Render& render) {
        std::set<std::string> own;
        for (const RenderedOutput& rendered : render.outputs) {
            const std::string& path = rendered.output.path;
            if (!own.insert(path).second)
                return Diagnostic{
                    .location = location_of(source),
                    .message = fmt::format("two figures of {} would both be {}", source.id, path),
                    .hint = "rename one, so that its name does not end as a language's or a dark "
                            "file's does",
                    .rule = collision_rule};
            if (auto error = source.draws_several
                                 ? dedicated_.refuse(source, path, project_.files.resolve(path))
                                 : std::nullopt)
                return error;
            if (const Source* const drawing = claims_.drawing_at(path))
                return error_for_landing_on(*drawing, project_.files, source, path);
            if (const Source* const other = claims_.claim(path, source))
                return collision_error(path, source, *other);
        }
        return std::nullopt;
    }

    /// Hashes alone would still call this figure fresh.
    void record_failure(Figure& figure, Diagnostics& diagnostics) try {
        figure.record->failed = true;
        figure.stale = Staleness{"failed", "its last build failed"};
        committer_.save(*figure.record);
    } catch (const InputError& error) {
        diagnostics.push_back(error.diagnostic());
    }

    void report_until(std::size_t end) {
        for (; reported_ < end; ++reported_)
            if (results_[reported_].value.figure)
                listener_.on_result(std::exchange(results_[reported_], {}));
    }

    void tidy(bool rendered_any) {
        if (rendered_any)
            find_orphans(project_, survey_);
        if (options_.prune && !survey_.orphans.empty())
            prune();
        if (options_.whole_project)
            for (const std::string& path : obsolete_records(survey_))
                project_.files.remove_with_empty_parents(path);
    }

    /// Only for sources that are gone or have built: the old picture of one that fails is its last
    /// good one.
    void prune() {
        std::map<std::string, Record*> prunable;
        for (Figure* figure : selected_)
            if (!figure->stale && !figure->collision && !figure->source.is_kept)
                prunable[figure->source.record] = &*figure->record;
        if (options_.whole_project)
            for (const Record& record : survey_.abandoned)
                prunable[record.source] = nullptr;

        std::erase_if(survey_.orphans, [&](const Orphan& orphan) {
            if (orphan.edited || !prunable.contains(orphan.source))
                return false;
            project_.files.remove_with_empty_parents(orphan.path);
            listener_.on_pruned(orphan.path);
            if (Record* const record = prunable.at(orphan.source);
                record && record->orphans.erase(orphan.path) > 0)
                committer_.save(*record);
            return true;
        });
    }

    const Project& project_;
    Survey& survey_;
    std::vector<Figure*> selected_;
    const BuildOptions& options_;
    const BuildListener& listener_;
    Committer committer_;
    OutputClaims claims_;
    DedicatedFolders dedicated_{project_};
    std::vector<Result<Built>> results_;
    std::map<std::string, Result<Built>> failures_; ///< By source.
    std::set<std::string> rebuilt_;
    std::set<std::string> regrouped_;
    std::size_t reported_ = 0;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
};

/// The survey leaves this to the build.
bool turns_out_needed(const Project& project, const Figure& figure, catalog::Shelf& shelf) try {
    InputReader reader(project.files);
    return figure.stale && figure.source.may_be_needless() &&
           !needs_no_translation(project, figure.source, reader, shelf);
} catch (const InputError&) {
    return false; // Its build says what is wrong.
}

} // namespace

std::string state_of(const Result<Built>& result) {
    if (!result.ok())
        return "failed";
    if (result.value.figure->source.is_kept)
        return "kept";
    return result.value.reason.empty() ? "fresh" : "rendered";
}

std::vector<std::string> make_room_for_translations(const Project& project,
                                                    const std::vector<Figure*>& figures) {
    std::vector<std::string> links;
    catalog::Shelf shelf(project.files);
    for (const Figure* figure : figures) {
        if (!figure->collision && !turns_out_needed(project, *figure, shelf))
            continue;
        for (const Output& output : first_pages(project.config, figure->source)) {
            while (const auto link = link_to_original(project.files, figure->source, output.path)) {
                split_link(project.files, *link);
                links.push_back(*link);
            }
        }
    }
    return links;
}

void build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
           const BuildOptions& options, Engine& engine, const BuildListener& listener) {
    Build first(project, survey, selected, options, listener);
    first.run(engine);
    if (first.regrouped().empty() || project.config.catalog.empty())
        return;
    // The shared catalogs translate the figures that a generator is now known to draw.
    survey = survey_project(project);
    std::vector<Figure*> added;
    for (Figure& figure : survey.figures)
        if (follows_generator(figure) && figure.stale && figure.source.is_from_shared_catalog &&
            first.regrouped().contains(figure.source.original->id))
            added.push_back(&figure);
    Build(project, survey, added, options, listener).run(engine);
}

} // namespace figrender
