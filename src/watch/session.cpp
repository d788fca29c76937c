#include "watch/session.hpp"

#include "base/containers.hpp"
#include "base/glob.hpp"

#include <algorithm>

namespace figrender::watch {
namespace {

bool reads(const Figure& figure, const std::string& path) {
    return figure.record && figure.record->inputs.files.contains(path);
}

} // namespace

Session::Session(FileTree files, SourceKinds kinds, Engine& engine, SessionListener listener)
    : project_{std::move(files), kinds}, engine_(engine), listener_(std::move(listener)) {}

void Session::update(const Paths& touched) {
    const std::scoped_lock lock(round_);
    activity_.problems.clear();
    try {
        look_and_build(touched);
    } catch (const Error& error) {
        activity_.problems = error.diagnostics();
    } catch (const fs::filesystem_error& error) {
        activity_.problems = {{.message = error.what()}};
    }
    end_round();
}

bool Session::update_after_save(Paths& touched) try {
    const std::scoped_lock lock(round_);
    if (!activity_.problems.empty() ||
        project_.files.read(config_file_name).value_or("") != config_text_)
        return false;
    std::set<Figure*> figures;
    for (const fs::path& file : touched) {
        const std::string path = file.lexically_relative(project_.root());
        const std::vector<Figure*> readers = readers_of(path);
        figures.insert(readers.begin(), readers.end());
        if (readers.empty() && !is_passing_file(path))
            return false;
    }
    if (figures.empty())
        return false;
    const bool is_settled = build_only(figures, touched);
    touched.clear();
    end_round();
    return is_settled;
} catch (const std::exception&) {
    return false; // The look at the whole project meets it again, and reports it.
}

Diagnostics Session::save(const Edit& edit) {
    const std::scoped_lock lock(round_);
    const FolderLock project_lock(project_.root(), FolderLock::Mode::exclusive, [] {});
    for (const Figure& figure : survey_.figures)
        if (figure.source.original && figure.source.id == edit.source)
            return save_edit(project_, survey_, figure, edit, engine_);
    throw InputError({}, edit.source + " is not a translation of this project now");
}

/// None unless the file was there at the last look, still is, and all its readers are sound.
std::vector<Figure*> Session::readers_of(const std::string& path) {
    if (!project_.files.is_file(path) || project_.files.is_link(path) ||
        retries_.inputs().files.contains(path))
        return {};
    std::vector<Figure*> readers;
    for (Figure& figure : survey_.figures) {
        if (!reads(figure, path))
            continue;
        // What is saved over a kept source may be no source at all, and a generator's translations
        // depend on its run.
        if (figure.stale || figure.collision || figure.source.is_kept ||
            figure.source.kind->runs_a_program ||
            figure.record->inputs.files.at(path) == absent_input)
            return {};
        readers.push_back(&figure);
    }
    return readers;
}

/// Whether it is an editor's temporary file, which has come and gone.
bool Session::is_passing_file(const std::string& path) const {
    return !project_.files.exists(path) &&
           std::ranges::none_of(survey_.figures, [&](const Figure& figure) {
               return figure.source.path.starts_with(path) || reads(figure, path);
           });
}

/// False if they are not all fresh now, with the inputs that they had.
bool Session::build_only(const std::set<Figure*>& figures, const Paths& touched) {
    const FolderLock lock(project_.root(), FolderLock::Mode::exclusive, [] {});
    InputStates states(project_.files);
    Survey few{.toolchain_of_whole = toolchain_};
    for (const Figure* figure : figures)
        few.figures.push_back(survey_figure(project_, figure->source, states));
    build_pending(few, touched);

    bool is_settled = true;
    for (auto now = few.figures.begin(); Figure* const figure : figures) {
        const auto has_same_path = [](const auto& a, const auto& b) { return a.first == b.first; };
        is_settled &=
            !now->stale && std::ranges::equal(now->record->inputs.files,
                                              figure->record->inputs.files, has_same_path);
        *figure = std::move(*now++);
    }
    return is_settled;
}

void Session::end_round() {
    activity_.building.clear();
    if (std::exchange(must_restart_producers_, false))
        engine_.restart_producers();
    report_findings();
    publish();
    if (std::exchange(has_news_, false))
        listener_.on_round_end();
}

void Session::look_and_build(const Paths& touched) {
    config_text_ = project_.files.read(config_file_name).value_or("");
    project_.config = parse_config(config_text_);
    // Held for one round only, so that `figrender build` can take its turn.
    const FolderLock lock(project_.root(), FolderLock::Mode::exclusive, [] {});
    survey_ = survey_project(project_);

    // Undoing a bad edit mends a figure without a build.
    const auto failures = retries_.failures();
    for (const Figure& figure : survey_.figures)
        if (!figure.stale && failures.contains(figure.source.id))
            take_result({{&figure}});
    retries_.look_at(survey_, config_text_);
    build_pending(survey_, touched);
    toolchain_ = recorded_toolchain(survey_);
}

void Session::build_pending(Survey& survey, const Paths& touched) {
    InputStates states(project_.files);
    std::vector<Figure*> pending;
    for (Figure& figure : survey.figures)
        if (figure.stale && !figure.collision &&
            retries_.should_build(project_, figure.source, touched, states))
            pending.push_back(&figure);
    if (!pending.empty())
        show_as_building(pending, touched);
    build(project_, survey, pending, {}, engine_,
          {.on_result = [&](const Result<Built>& result) { take_result(result); }});
}

void Session::show_as_building(const std::vector<Figure*>& pending, const Paths& touched) {
    // The page follows a source that is saved. After an edit to an include, or to an entry that
    // several figures share, it stays where it is.
    const auto saved = std::ranges::find_if(pending, [&](const Figure* figure) {
        const Source& source = figure->source;
        const bool is_own_file = !source.is_from_shared_catalog || pending.size() == 1;
        return !figure->is_fragment &&
               ((is_own_file && touched.contains(project_.root() / source.path)) ||
                touched.contains(project_.root() / source.root().path));
    });
    if (saved != pending.end() && !(*saved)->source.draws_several) {
        activity_.latest = (*saved)->source.name;
        ++activity_.saves;
    }
    for (const Figure* figure : pending)
        activity_.building.insert(figure->source.id);
    // A view lists every figure, which in a large project takes longer than building a few.
    constexpr std::size_t figures_per_build = 200;
    if (survey_.figures.size() <= figures_per_build * pending.size())
        publish();
}

void Session::take_result(Result<Built> result) {
    ++builds_;
    retries_.note(project_, result);
    const Source& source = result.value.figure->source;
    activity_.building.erase(source.id);
    must_restart_producers_ |= has_setup_errors(result.diagnostics);
    has_news_ = true;
    listener_.on_result(result);
    if (source.name == activity_.latest && !activity_.building.empty())
        publish();
}

void Session::report_findings() {
    Diagnostics findings = activity_.problems;
    append(findings, survey_.warnings);
    for (const Figure& figure : survey_.figures)
        if (figure.collision)
            findings.push_back(*figure.collision);
    const auto orphans = transformed(survey_.orphans, &Orphan::path);
    if (findings == reported_findings_ && orphans == reported_orphans_)
        return;
    reported_findings_ = findings;
    reported_orphans_ = orphans;
    has_news_ = true;
    listener_.on_findings(findings, survey_.orphans);
}

void Session::publish() const {
    if (show_)
        show_(make_view(project_, survey_, activity_, retries_.failures()));
}

bool Session::looks_mid_save(const Paths& touched) const {
    return std::ranges::any_of(touched, [&](const fs::path& file) {
        const std::string path = file.lexically_relative(project_.root());
        return project_.files.size(path) == 0 &&
               std::ranges::any_of(survey_.figures,
                                   [&](const Figure& figure) { return reads(figure, path); });
    });
}

void Session::warm_up() {
    const std::scoped_lock lock(round_);
    try {
        engine_.warm_up(project_, survey_);
    } catch (const Error&) {
        // The first figure that needs what is missing will say so.
        engine_.restart_producers();
    }
}

Paths Session::folders() const {
    Inputs all = retries_.inputs();
    for (const Figure& figure : survey_.figures)
        if (figure.record)
            all.add(figure.record->inputs);

    for (const std::string& path : project_.config.catalog_paths())
        all.files.emplace(path, absent_input);

    // With every folder on the way, since a missing input's folder may not exist yet.
    Paths folders{project_.root()};
    for (const auto& [path, state] : all.files) {
        for (fs::path folder = fs::path(path).parent_path();
             !folder.empty() && folders.insert(project_.root() / folder).second;)
            folder = folder.parent_path();
        if (project_.files.is_link(path))
            folders.insert(project_.files.resolve(path).parent_path());
    }
    const SourceFolders sources(project_.config);
    const auto holds_sources = [&](const std::string& folder) {
        const SourceFolder* const around = sources.around(folder);
        return (around && around->is_searched(project_.config, folder)) ||
               std::ranges::any_of(sources.all(), [&](const SourceFolder& each) {
                   return is_within(each.path, folder);
               });
    };
    const auto watch_if_it_matters = [&](const std::string& folder) {
        const bool matters =
            holds_sources(folder) || std::ranges::any_of(all.globs, [&](const auto& glob) {
                return glob_reaches_into(glob.first + "/**", folder);
            });
        if (matters)
            folders.insert(project_.root() / folder);
        return matters;
    };
    try {
        project_.files.list(".", watch_if_it_matters);
    } catch (const InputError&) {
        // The survey reports a folder that cannot be listed.
    }
    return folders;
}

} // namespace figrender::watch
