#include "pipeline/build.hpp"

#include "pipeline/committer.hpp"
#include "project/outputs.hpp"

#include <set>

namespace figrender {
namespace {

class Build {
public:
    Build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
          const BuildOptions& options, const BuildListener& listener)
        : project_(project), survey_(survey), selected_(selected), options_(options),
          listener_(listener), committer_(project, options.overwrite), claims_(project.files),
          results_(selected.size()) {}

    void run(Engine& engine) {
        claim_outputs();
        std::vector<Figure*> pending;
        std::vector<std::size_t> places;
        for (std::size_t i = 0; i < selected_.size(); ++i) {
            Figure& figure = *selected_[i];
            if (figure.collision) {
                results_[i] = {{&figure, figure.collision->message}, {*figure.collision}};
            } else if (!figure.stale && !options_.force) {
                results_[i] = {{&figure}, figure.record->warnings};
            } else {
                pending.push_back(&figure);
                places.push_back(i);
            }
        }

        std::size_t done = 0;
        if (!pending.empty())
            listener_.on_progress(done, pending.size());
        const auto use = [&](std::size_t i, const Result<Render>& render) {
            if (can_be_judged(*pending[i], render))
                results_[places[i]] = commit(*pending[i], render);
        };
        engine.render(project_, survey_, pending, use, [&](std::size_t i) {
            report_until(places[i] + 1);
            listener_.on_progress(++done, pending.size());
        });
        report_until(results_.size());
        if (!survey_.toolchain_of_whole)
            tidy(!pending.empty());
    }

private:
    void claim_outputs() {
        const std::set<const Figure*> rebuilt(selected_.begin(), selected_.end());
        for (const Figure& figure : survey_.figures)
            for (const Output& output : claimed_outputs(project_.config, figure))
                claims_.claim(output.path, figure.source);
        // A stale figure that this build leaves alone keeps all its pages.
        for (const Figure& figure : survey_.figures) {
            if (rebuilt.contains(&figure) || options_.whole_project)
                continue;
            for (const std::string& output : paths_of(figure.outputs))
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
            if (const Source* const other = claims_.claim(path, figure.source)) {
                result.diagnostics.push_back(collision_error(path, figure.source, *other));
                return result;
            }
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
            if (!figure->stale && !figure->collision)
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
    std::size_t reported_ = 0;
};

} // namespace

std::string state_of(const Result<Built>& result) {
    if (!result.ok())
        return "failed";
    return result.value.reason.empty() ? "fresh" : "rendered";
}

void build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
           const BuildOptions& options, Engine& engine, const BuildListener& listener) {
    Build(project, survey, selected, options, listener).run(engine);
}

} // namespace figrender
