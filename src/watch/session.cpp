#include "watch/session.hpp"

#include "base/glob.hpp"
#include "project/outputs.hpp"

#include <algorithm>

namespace figrender::watch {
namespace {

void add_subfolders(const fs::path& root, const std::function<bool(const std::string&)>& wanted,
                    Paths& folders) try {
    list_files(root, [&](const std::string& folder) {
        if (!wanted(folder))
            return false;
        folders.insert(root / folder);
        return true;
    });
} catch (const InputError&) {
    // The survey reports a folder that cannot be listed.
}

} // namespace

Session::Session(Project project, unsigned jobs, SessionListener listener)
    : project_(std::move(project)), engine_(jobs, plantuml::OnEdit::abandon),
      listener_(std::move(listener)) {}

void Session::update(const Paths& touched) {
    activity_.problems.clear();
    try {
        look_and_build(touched);
    } catch (const Error& error) {
        activity_.problems = {error.diagnostic()};
    } catch (const fs::filesystem_error& error) {
        activity_.problems = {{.message = error.what()}};
    }
    activity_.building.clear();
    if (std::exchange(toolchain_failed_, false))
        engine_.restart_plantuml();
    report_findings();
    publish();
    if (std::exchange(has_news_, false))
        listener_.on_round_end();
}

void Session::look_and_build(const Paths& touched) {
    config_text_ = read_file(project_.root / config_file_name).value_or("");
    project_.config = parse_config(config_text_);
    // Held for one round only, so that `figrender build` can take its turn.
    const FolderLock lock(project_.root, FolderLock::Mode::exclusive, [] {});
    survey_ = survey_project(project_);

    InputStates states(project_);
    std::vector<Figure*> pending;
    std::set<std::string> stale;
    for (Figure& figure : survey_.figures) {
        if (!figure.stale || figure.collision)
            continue;
        stale.insert(figure.source.path);
        if (!would_fail_again(figure, touched, states))
            pending.push_back(&figure);
    }

    // Undoing a bad edit mends a figure without a build.
    for (const Figure& figure : survey_.figures)
        if (!figure.stale && activity_.failures.contains(figure.source.path))
            take_result({.figure = &figure});
    std::erase_if(activity_.failures,
                  [&](const auto& failure) { return !stale.contains(failure.first); });
    std::erase_if(failed_attempts_,
                  [&](const auto& attempt) { return !stale.contains(attempt.first); });

    const auto saved = std::find_if(pending.begin(), pending.end(), [&](const Figure* figure) {
        return touched.contains(project_.root / figure->source.path);
    });
    const bool latest_is_pending =
        std::any_of(pending.begin(), pending.end(),
                    [&](const Figure* figure) { return figure->source.name == activity_.latest; });
    if (!pending.empty()) {
        // After an edit to an include, stay with the figure in hand if it is one of the dependants.
        if (saved != pending.end() || !latest_is_pending)
            activity_.latest = (saved != pending.end() ? *saved : pending.front())->source.name;
        ++activity_.saves;
        for (const Figure* figure : pending)
            activity_.building.insert(figure->source.path);
        publish();
    }
    build(project_, survey_, pending, {}, engine_,
          {.on_result = [&](const BuildResult& result) { take_result(result); }});
}

bool Session::would_fail_again(const Figure& figure, const Paths& touched,
                               InputStates& states) const {
    const auto attempt = failed_attempts_.find(figure.source.path);
    if (attempt == failed_attempts_.end() || attempt->second.config != config_text_)
        return false;
    if (const auto& rivals = attempt->second.rivals; !rivals.empty() && rivals != source_paths())
        return false;
    if (!states.match(attempt->second.inputs))
        return false;
    // A generator may have done the touching itself, so only its contents count.
    const auto& files = attempt->second.inputs.files;
    return figure.source.generator ||
           std::none_of(files.begin(), files.end(), [&](const auto& file) {
               return touched.contains(project_.root / file.first);
           });
}

/// A generator that writes among its own inputs would otherwise be run without end.
void Session::stop_if_restless(BuildResult& result) {
    constexpr int most_restless_runs = 5;
    const Source& source = result.figure->source;
    InputStates states(project_);
    int& runs = restless_runs_[source.path];
    runs = states.match(result.inputs) ? 0 : runs + 1;
    if (runs < most_restless_runs)
        return;
    std::string changed = "a file that matches `inputs`";
    for (auto& [path, state] : result.inputs.files) {
        const std::string now = states.of_file(path);
        if (now != state)
            changed = path;
        state = now;
    }
    for (auto& [glob, state] : result.inputs.globs)
        state = states.of_glob(glob);
    result.state = BuildResult::State::failed;
    result.diagnostics.push_back(
        {.location = location_of(source),
         .message = changed + " changes whenever the generator '" + source.name + "' runs",
         .hint = "narrow `inputs` so that it leaves out what the generator writes"});
}

std::vector<std::string> Session::source_paths() const {
    std::vector<std::string> paths;
    paths.reserve(survey_.figures.size());
    for (const Figure& figure : survey_.figures)
        paths.push_back(figure.source.path);
    return paths;
}

void Session::take_result(BuildResult result) {
    if (result.figure->source.generator)
        stop_if_restless(result);
    const Source& source = result.figure->source;
    activity_.building.erase(source.path);
    activity_.failures.erase(source.path);
    failed_attempts_.erase(source.path);
    if (result.state == BuildResult::State::failed) {
        activity_.failures[source.path] = result.diagnostics;
        Attempt& attempt = failed_attempts_[source.path] = {result.inputs, config_text_};
        if (result.diagnostics.back().rule == "collision")
            attempt.rivals = source_paths();
        // What is at an output's path can be the cause too.
        InputStates states(project_);
        for (const std::string& output : claimed_outputs(project_, *result.figure))
            attempt.inputs.files.emplace(output, states.of_file(output));
    }
    toolchain_failed_ |= result.is_setup_error;
    has_news_ = true;
    listener_.on_result(result);
    if (source.name == activity_.latest && !activity_.building.empty())
        publish();
}

void Session::report_findings() {
    Diagnostics findings = activity_.problems;
    findings.insert(findings.end(), survey_.warnings.begin(), survey_.warnings.end());
    for (const Figure& figure : survey_.figures)
        if (figure.collision)
            findings.push_back(*figure.collision);
    std::vector<std::string> orphans;
    orphans.reserve(survey_.orphans.size());
    for (const Orphan& orphan : survey_.orphans)
        orphans.push_back(orphan.path);
    if (findings == reported_findings_ && orphans == reported_orphans_)
        return;
    reported_findings_ = findings;
    reported_orphans_ = orphans;
    has_news_ = true;
    listener_.on_findings(findings, survey_.orphans);
}

void Session::publish() const {
    if (listener_.on_view)
        listener_.on_view(make_view(project_, survey_, activity_));
}

bool Session::looks_mid_save(const Paths& touched) const {
    return std::any_of(survey_.figures.begin(), survey_.figures.end(), [&](const Figure& figure) {
        const auto is_gone_or_empty = [&](const auto& input) {
            const fs::path file = project_.root / input.first;
            std::error_code error;
            return touched.contains(file) && (fs::file_size(file, error) == 0 || error);
        };
        return figure.record && std::any_of(figure.record->inputs.files.begin(),
                                            figure.record->inputs.files.end(), is_gone_or_empty);
    });
}

void Session::warm_up() try {
    if (std::any_of(survey_.figures.begin(), survey_.figures.end(), [](const Figure& figure) {
            return figure.source.kind == SourceKind::plantuml;
        }))
        engine_.warm_up(project_);
} catch (const Error&) {
    // The first figure that needs what is missing will say so.
    engine_.restart_plantuml();
}

Paths Session::folders() const {
    Inputs all;
    const auto add = [&](const Inputs& inputs) {
        all.files.insert(inputs.files.begin(), inputs.files.end());
        all.globs.insert(inputs.globs.begin(), inputs.globs.end());
    };
    for (const Figure& figure : survey_.figures)
        if (figure.record)
            add(figure.record->inputs);
    for (const auto& [source, attempt] : failed_attempts_)
        add(attempt.inputs);

    // With every folder on the way, since a missing input's folder may not exist yet.
    Paths folders{project_.root};
    for (const auto& [path, state] : all.files) {
        for (fs::path folder = fs::path(path).parent_path();
             !folder.empty() && folders.insert(project_.root / folder).second;)
            folder = folder.parent_path();
        if (std::error_code error; fs::is_symlink(project_.root / path, error))
            folders.insert(resolve_links(project_.root / path).parent_path());
    }
    const std::string& sources = project_.config.sources;
    add_subfolders(
        project_.root,
        [&](const std::string& folder) {
            if (is_within(sources, folder) ||
                (is_within(folder, sources) &&
                 !fs::path(folder).filename().string().starts_with('.')))
                return true;
            return std::any_of(all.globs.begin(), all.globs.end(), [&](const auto& glob) {
                return glob_reaches_into(glob.first + "/**", folder);
            });
        },
        folders);
    return folders;
}

} // namespace figrender::watch
