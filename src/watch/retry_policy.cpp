#include "watch/retry_policy.hpp"

#include <algorithm>

namespace figrender::watch {

void RetryPolicy::look_at(const Survey& survey, std::string config_text) {
    config_text_ = std::move(config_text);
    sources_.clear();
    std::set<std::string> stale;
    for (const Figure& figure : survey.figures) {
        sources_.push_back(figure.source.id);
        if (figure.stale && !figure.collision)
            stale.insert(figure.source.id);
    }
    std::erase_if(failures_, [&](const auto& failure) { return !stale.contains(failure.first); });
}

void RetryPolicy::note(const Project& project, Result<Built>& result) {
    const Figure& figure = *result.value.figure;
    if (figure.source.kind->runs_a_program)
        fail_if_it_feeds_itself(project.files, result);
    failures_.erase(figure.source.id);
    if (result.ok())
        return;

    Failure failure{result.diagnostics, result.value.inputs, config_text_};
    if (result.diagnostics.back().rule == collision_rule)
        failure.sources = sources_;
    // What is at an output's path can be the cause too.
    InputStates states(project.files);
    for (const Output& output : claimed_outputs(project.config, figure))
        failure.inputs.files.emplace(output.path, states.of_file(output.path));
    // Those of a source that draws several are known only from its errors.
    for (const Diagnostic& error : result.diagnostics)
        if (const std::string& path = error.location.path;
            path.ends_with(".svg") && fs::path(path).is_relative())
            failure.inputs.files.emplace(path, states.of_file(path));
    failures_[figure.source.id] = std::move(failure);
}

bool RetryPolicy::should_build(const Project& project, const Source& source, const Paths& touched,
                               InputStates& states) const {
    const auto found = failures_.find(source.id);
    if (found == failures_.end())
        return true;
    const Failure& failure = found->second;
    if (failure.config_text != config_text_ || (failure.sources && *failure.sources != sources_) ||
        !states.match(failure.inputs))
        return true;
    // A generator may have done the touching itself, so only its contents count. Nor does an
    // edit of another figure's entry ask for a try.
    return !source.kind->runs_a_program &&
           std::ranges::any_of(failure.inputs.files, [&](const auto& file) {
               const bool is_shared =
                   file.first == project.config.catalog_in(source.languages.front());
               return !is_shared && touched.contains(project.root() / file.first);
           });
}

std::map<std::string, Diagnostics> RetryPolicy::failures() const {
    std::map<std::string, Diagnostics> by_source;
    for (const auto& [source, failure] : failures_)
        by_source[source] = failure.diagnostics;
    return by_source;
}

Inputs RetryPolicy::inputs() const {
    Inputs all;
    for (const auto& [source, failure] : failures_)
        all.add(failure.inputs);
    return all;
}

void RetryPolicy::fail_if_it_feeds_itself(const FileTree& files, Result<Built>& result) {
    constexpr int most_runs = 5;
    const Source& source = result.value.figure->source;
    Inputs& inputs = result.value.inputs;
    InputStates states(files);
    int& runs = self_changing_runs_[source.id];
    runs = states.match(inputs) ? 0 : runs + 1;
    if (runs < most_runs)
        return;

    // The failure keeps the inputs as the run left them, so that only a user's edit brings a retry.
    std::string changed = "a file that matches `inputs`";
    for (auto& [path, state] : inputs.files) {
        const std::string now = states.of_file(path);
        if (now != state)
            changed = path;
        state = now;
    }
    for (auto& [glob, state] : inputs.globs)
        state = states.of_glob(glob);
    result.diagnostics.push_back(
        {.location = location_of(source),
         .message = changed + " changes whenever the generator '" + source.name + "' runs",
         .hint = "narrow `inputs` so that it leaves out what the generator writes"});
}

} // namespace figrender::watch
