#include "pipeline/build.hpp"

#include "base/containers.hpp"
#include "pipeline/committer.hpp"
#include "project/linked_folders.hpp"
#include "project/outputs.hpp"

#include <set>

namespace figrender {
namespace {

class Build {
public:
    Build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
          const BuildOptions& options, const BuildListener& listener)
        : project_(project), survey_(survey), selected_(selected), options_(options),
          listener_(listener), committer_(project, options.overwrite),
          claims_(claims_of_sources(project, survey.figures)), results_(selected.size()) {}

    void run(Engine& engine) {
        claim_outputs();
        // A generator's translations wait for its own figures, so that a run which fails changes
        // none of them.
        Batch first;
        Batch translations;
        for (std::size_t i = 0; i < selected_.size(); ++i) {
            Figure& figure = *selected_[i];
            if (figure.collision)
                results_[i] = {{&figure, figure.collision->message}, {*figure.collision}};
            else if (!figure.stale && (!options_.force || figure.source.is_kept))
                results_[i] = {{&figure}, figure.record->warnings};
            else
                (figure.source.original && figure.source.kind->runs_a_program ? translations
                                                                              : first)
                    .push_back(i);
        }
        total_ = first.size() + translations.size();
        if (total_ > 0)
            listener_.on_progress(0, total_);
        render(engine, first, translations.empty() ? results_.size() : translations.front());
        std::erase_if(translations, [&](std::size_t i) { return fails_with_original(i); });
        render(engine, translations, results_.size());
        report_until(results_.size());
        if (!survey_.toolchain_of_whole)
            tidy(total_ > 0);
    }

private:
    using Batch = std::vector<std::size_t>; ///< Places in `selected_`.

    /// Reports results as they come, but none from `wait_at` on.
    void render(Engine& engine, const Batch& batch, std::size_t wait_at) {
        const auto figures = transformed(batch, [&](std::size_t i) { return selected_[i]; });
        const auto use = [&](std::size_t i, const Result<Render>& render) {
            Result<Built>& result = results_[batch[i]];
            if (can_be_judged(*figures[i], render))
                result = commit(*figures[i], render);
            if (!result.ok())
                failures_[figures[i]->source.id] = result;
        };
        engine.render(project_, survey_, figures, use, [&](std::size_t i) {
            report_until(std::min(batch[i] + 1, wait_at));
            listener_.on_progress(++done_, total_);
        });
    }

    bool fails_with_original(std::size_t i) {
        const auto failure = failures_.find(selected_[i]->source.original->id);
        if (failure == failures_.end())
            return false;
        results_[i] = failure->second;
        results_[i].value.figure = selected_[i];
        return true;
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
        for (const RenderedOutput& rendered : render.value.outputs) {
            const std::string& path = rendered.output.path;
            if (const Source* const drawing = claims_.drawing_at(path))
                result.diagnostics.push_back(replacement_error(path, figure.source, *drawing));
            else if (const Source* const other = claims_.claim(path, figure.source))
                result.diagnostics.push_back(collision_error(path, figure.source, *other));
            if (!result.ok())
                return result;
        }
        Result<Commit> commit = committer_.commit(figure, render);
        add_new(result.diagnostics, commit.diagnostics);
        if (commit.ok()) {
            result.value.written = std::move(commit.value.written);
            figure.record = std::move(commit.value.record);
            figure.stale.reset();
            figure.outputs = recorded_outputs(project_.config, figure.source, *figure.record);
            figure.is_fragment = figure.outputs.empty();
        }
        return result;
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
    const std::vector<Figure*>& selected_;
    const BuildOptions& options_;
    const BuildListener& listener_;
    Committer committer_;
    OutputClaims claims_;
    std::vector<Result<Built>> results_;
    std::map<std::string, Result<Built>> failures_; ///< By source.
    std::size_t reported_ = 0;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
};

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
    for (const Figure* figure : figures) {
        if (!figure->collision)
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
    Build(project, survey, selected, options, listener).run(engine);
}

} // namespace figrender
