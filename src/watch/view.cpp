#include "watch/view.hpp"

#include "project/outputs.hpp"

#include <nlohmann/json.hpp>

namespace figrender::watch {
namespace {

using Json = nlohmann::json;

Json messages_of(const fs::path& root, const Diagnostics& diagnostics) {
    Json messages = Json::array();
    for (Diagnostic diagnostic : diagnostics) {
        diagnostic.location.path = display_path(root, diagnostic.location.path);
        if (diagnostic.severity != Severity::note)
            messages.push_back({{"severity", to_string(diagnostic.severity)},
                                {"place", to_string(diagnostic.location)},
                                {"line", diagnostic.location.line},
                                {"message", diagnostic.message},
                                {"hint", diagnostic.hint},
                                {"sourceLine", diagnostic.source_line}});
    }
    return messages;
}

Json pane_of(const Project& project, const Figure& figure, const std::string& language,
             const Activity& activity, View& view) {
    const std::string& source = figure.source.path;
    const Hashes outputs = figure.record ? figure.record->outputs : Hashes();
    Json pages = Json::array();
    std::string path;
    for (int page = 1;
         outputs.contains(path = output_path(project.config, figure.source.name, language, page));
         ++page) {
        pages.push_back({{"path", path}, {"hash", outputs.at(path)}});
        view.outputs.insert(path);
    }

    Diagnostics diagnostics = figure.record ? figure.record->warnings : Diagnostics();
    if (figure.collision)
        diagnostics = {*figure.collision};
    else if (activity.failures.contains(source))
        diagnostics = activity.failures.at(source);
    const char* const state = activity.building.contains(source) ? "building"
                              : has_errors(diagnostics)          ? "failed"
                              : figure.stale                     ? "stale"
                                                                 : "fresh";
    return {{"source", source},
            {"state", state},
            {"pages", pages},
            {"messages", messages_of(project.root, diagnostics)}};
}

} // namespace

View make_view(const Project& project, const Survey& survey, const Activity& activity) {
    View view{.root = project.root};
    Json figures = Json::object();
    for (const Figure& figure : survey.figures) {
        const bool is_fragment = !figure.stale && figure.outputs.empty();
        if (!is_fragment)
            for (const std::string& language : figure.source.languages)
                figures[figure.source.name][language] =
                    pane_of(project, figure, language, activity, view);
    }
    const Json state{{"project", project.root.filename().string()},
                     {"languages", project.config.languages},
                     {"figures", figures},
                     {"problems", messages_of(project.root, activity.problems)},
                     {"latest", activity.latest},
                     {"saves", activity.saves}};
    view.json = state.dump(-1, ' ', false, Json::error_handler_t::replace);
    return view;
}

} // namespace figrender::watch
