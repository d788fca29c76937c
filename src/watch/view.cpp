#include "watch/view.hpp"

#include "base/containers.hpp"
#include "lock/survey.hpp"
#include "project/outputs.hpp"
#include "watch/json.hpp"

namespace figrender::watch {
namespace {

/// The page shows a pane with no language across all of them.
std::string pane_key(const Source& source, const std::string& language) {
    return source.is_language_neutral ? "" : language;
}

Json pane_of(const Project& project, const Figure& figure, const std::string& name,
             const std::string& language, const Activity& activity, const Failures& failures) {
    const std::string& source = figure.source.id;
    Json pages = Json::array();
    Json dark_pages = Json::array();
    for (const Output& output : figure.outputs)
        if (output.id.figure == name && output.id.language == language)
            (output.id.theme == Theme::dark ? dark_pages : pages)
                .push_back(
                    {{"path", output.path}, {"hash", figure.record->outputs.at(output.path)}});

    Diagnostics diagnostics = figure.record ? figure.record->warnings : Diagnostics();
    if (figure.collision)
        diagnostics = {*figure.collision};
    else if (failures.contains(source))
        diagnostics = failures.at(source);
    std::erase_if(diagnostics, [&](const Diagnostic& each) {
        return !each.language.empty() && each.language != language;
    });
    const char* const state = activity.building.contains(source) ? "building"
                              : has_errors(activity.problems)    ? "waiting"
                              : has_errors(diagnostics)          ? "failed"
                              : figure.stale                     ? "stale"
                              : figure.is_fragment               ? "wordless"
                              : figure.source.is_kept            ? "kept"
                                                                 : "fresh";
    const Source* const original = figure.source.original.get();
    return {
        {"source", source},
        {"translates", original ? Json(pane_key(*original, original->languages.front())) : Json()},
        {"state", state},
        {"pages", pages},
        {"darkPages", dark_pages},
        {"messages", messages_of(project.root(), diagnostics)}};
}

std::map<std::string, TranslationView> translations_in(const Survey& survey,
                                                       const Failures& failures) {
    std::map<std::string, TranslationView> translations;
    std::map<std::pair<std::string_view, EntryKey>, TranslationView*> first_users;
    for (const Figure& figure : survey.figures) {
        if (!figure.source.original)
            continue;
        TranslationView& own = translations[figure.source.id] = {
            figure.source, value_or_empty(failures, figure.source.id)};
        if (!figure.record)
            continue;
        for (const auto& [catalog, entries] : figure.record->inputs.entries) {
            for (const auto& [key, state] : entries) {
                if (state == 0)
                    continue;
                if (const auto [first, is_first] = first_users.try_emplace({catalog, key}, &own);
                    !is_first) {
                    first->second->entries_of_others.insert(key);
                    own.entries_of_others.insert(key);
                }
            }
        }
    }
    return translations;
}

} // namespace

View make_view(const Project& project, const Survey& survey, const Activity& activity,
               const Failures& failures) {
    View view{.project = project, .translations = translations_in(survey, failures)};
    Json figures = Json::object();
    for (const Figure& figure : survey.figures) {
        // Where a kept drawing needs no translation, no other picture stands in for one.
        if (figure.is_fragment && !figure.stale && !figure.source.root().is_kept)
            continue;
        for (const Output& output : figure.outputs) {
            view.outputs.insert(output.path);
            if (figure.source.kind->is_verbatim || figure.source.is_kept)
                view.copies.insert(output.path);
        }

        std::set<std::string> names;
        for (const Output& output : figure.outputs)
            names.insert(output.id.figure);
        if (names.empty())
            names.insert(figure.source.name);
        for (const std::string& name : names)
            for (const std::string& language : figure.source.languages)
                figures[name][pane_key(figure.source, language)] =
                    pane_of(project, figure, name, language, activity, failures);
    }
    Diagnostics warnings = survey.warnings;
    for (const Orphan& orphan : survey.orphans)
        warnings.push_back(describe_orphan(orphan, Severity::warning));
    const Json state{{"project", project.root().filename().string()},
                     {"languages", project.config.languages},
                     {"figures", figures},
                     {"problems", messages_of(project.root(), activity.problems)},
                     {"warnings", messages_of(project.root(), warnings)},
                     {"latest", activity.latest},
                     {"saves", activity.saves}};
    view.json = to_text(state);
    return view;
}

} // namespace figrender::watch
