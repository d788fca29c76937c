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
          listener_(listener), committer_(project, options.overwrite), results_(selected.size()) {}

    void run(Engine& engine) {
        claim_outputs();
        std::vector<Figure*> pending;
        std::vector<std::size_t> places;
        for (std::size_t i = 0; i < selected_.size(); ++i) {
            Figure& figure = *selected_[i];
            if (figure.collision) {
                results_[i] = {&figure,
                               BuildResult::State::failed,
                               figure.collision->message,
                               {},
                               {*figure.collision}};
            } else if (!figure.stale && !options_.force) {
                results_[i] = {.figure = &figure, .diagnostics = figure.record->warnings};
            } else {
                pending.push_back(&figure);
                places.push_back(i);
            }
        }

        std::size_t done = 0;
        if (!pending.empty())
            listener_.on_progress(done, pending.size());
        const auto use = [&](std::size_t i, const Rendered& rendered) {
            results_[places[i]] = settle(*pending[i], rendered);
        };
        engine.render(project_, pending, use, [&](std::size_t i) {
            report_until(places[i] + 1);
            listener_.on_progress(++done, pending.size());
        });
        report_until(results_.size());
        tidy(!pending.empty());
    }

private:
    void claim_outputs() {
        const std::set<const Figure*> rebuilt(selected_.begin(), selected_.end());
        for (const Figure& figure : survey_.figures)
            for (const std::string& output : claimed_outputs(project_, figure))
                claims_.claim(output, figure.source);
        // A stale figure that this build leaves alone keeps all its pages.
        for (const Figure& figure : survey_.figures) {
            if (rebuilt.contains(&figure) || options_.whole_project)
                continue;
            for (const std::string& output : figure.outputs)
                if (const Source* const other = claims_.claim(output, figure.source))
                    for (Figure* each : selected_)
                        if (&each->source == other && !each->collision)
                            each->collision = collision_error(output, *other, figure.source);
        }
    }

    BuildResult settle(Figure& figure, const Rendered& rendered) {
        BuildResult result{.figure = &figure,
                           .state = BuildResult::State::rendered,
                           .reason = figure.stale ? figure.stale->reason : "--force",
                           .diagnostics = rendered.warnings,
                           .inputs = rendered.inputs,
                           .is_setup_error = rendered.is_setup_error,
                           .time = rendered.time};
        try {
            if (rendered.error)
                throw InputError(*rendered.error);
            for (const Output& output : rendered.outputs)
                if (const Source* const other = claims_.claim(output.path, figure.source))
                    throw InputError(collision_error(output.path, figure.source, *other));
            Committer::Result committed = committer_.commit(figure, rendered);
            result.written = std::move(committed.written);
            result.diagnostics.insert(result.diagnostics.end(), committed.notes.begin(),
                                      committed.notes.end());
        } catch (const InputError& error) {
            result.state = BuildResult::State::failed;
            result.diagnostics.push_back(error.diagnostic());
            if (!figure.stale && rendered.error && !rendered.is_setup_error)
                record_failure(figure, result.diagnostics);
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
            listener_.on_result(std::exchange(results_[reported_], {}));
    }

    void tidy(bool rendered_any) {
        if (rendered_any)
            find_orphans(project_, survey_);
        if (options_.prune && !survey_.orphans.empty())
            prune();
        if (options_.whole_project)
            for (const std::string& path : spent_records(survey_))
                remove_with_empty_parents(project_.root / path, project_.root);
    }

    /// Only for sources that are gone or have built: the old picture of one that fails is its last
    /// good one.
    void prune() {
        std::map<std::string, Record*> prunable;
        for (Figure* figure : selected_)
            if (!figure->stale && !figure->collision)
                prunable[figure->source.path] = &*figure->record;
        if (options_.whole_project)
            for (const Record& record : survey_.abandoned)
                prunable[record.source] = nullptr;

        std::erase_if(survey_.orphans, [&](const Orphan& orphan) {
            if (orphan.edited || !prunable.contains(orphan.source))
                return false;
            remove_with_empty_parents(project_.root / orphan.path, project_.root);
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
    std::vector<BuildResult> results_;
    std::size_t reported_ = 0;
};

} // namespace

std::string_view to_string(BuildResult::State state) {
    if (state == BuildResult::State::fresh)
        return "fresh";
    return state == BuildResult::State::rendered ? "rendered" : "failed";
}

void build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
           const BuildOptions& options, Engine& engine, const BuildListener& listener) {
    Build(project, survey, selected, options, listener).run(engine);
}

} // namespace figrender
