#include "pipeline/selection.hpp"

#include "base/strings.hpp"
#include "producers/include_graph.hpp"

#include <algorithm>
#include <set>

namespace figrender {
namespace {

bool is_or_reads(const Figure& figure, const std::string& wanted) {
    const auto is_wanted = [&](const std::string& path) {
        return !path.empty() && is_within(path, wanted);
    };
    const Source& source = figure.source;
    // A stanza is found as if it were a file among the sources.
    const Source& root = source.root();
    if (is_wanted(source.path) || is_wanted(root.path.empty() ? root.stem : root.path) ||
        std::ranges::any_of(figure.outputs, is_wanted, &Output::path))
        return true;
    return figure.record &&
           std::ranges::any_of(figure.record->inputs.files, [&](const auto& input) {
               return input.first == wanted ||
                      (input.second != absent_input && is_wanted(input.first));
           });
}

/// This stands in for the records of stale figures, which may not know what they include now.
IncludeGraph likely_includes(const Project& project, const Survey& survey) {
    IncludeGraph graph(project);
    for (const Figure& figure : survey.figures)
        if (figure.stale || figure.is_fragment || figure.source.path.empty())
            graph.add(figure.source);
    return graph;
}

} // namespace

std::string below_root(const Project& project, const fs::path& directory,
                       const std::string& argument) {
    fs::path path = (directory / argument).lexically_normal();
    if (!is_within(path, project.root()))
        path = project.files.resolve(path);
    return std::string(trim(path.lexically_relative(project.root()).string(), "/"));
}

std::vector<Figure*> select_figures(const Project& project, Survey& survey,
                                    const std::vector<std::string>& paths,
                                    const fs::path& directory) {
    std::set<const Figure*> chosen;
    const IncludeGraph graph =
        paths.empty() ? IncludeGraph(project) : likely_includes(project, survey);
    for (const std::string& argument : paths) {
        const std::string wanted = below_root(project, directory, argument);
        const std::set<std::string> includers = graph.includers_of(wanted);
        bool matched = false;
        for (const Figure& figure : survey.figures) {
            const Source& source = figure.source;
            if (argument == source.id || argument == source.root().id ||
                includers.contains(source.root().id) || is_or_reads(figure, wanted)) {
                chosen.insert(&figure);
                matched = true;
            }
        }
        if (matched)
            continue;
        const auto command =
            closest_word(argument, {"build", "check", "verify", "watch", "lint", "diff", "export",
                                    "init", "setup", "doctor", "translate"});
        throw SetupError(
            {}, "'" + argument + "' matches no figure",
            command ? "did you mean '" + *command + "'?"
                    : "name a source, a folder of sources, or a file that sources include");
    }

    // A generator's translation is only as fresh as the generator.
    for (const Figure& figure : survey.figures)
        if (follows_generator(figure) && chosen.contains(&figure) &&
            generator_of(survey, figure).stale)
            chosen.insert(&generator_of(survey, figure));

    std::vector<Figure*> selected;
    for (Figure& figure : survey.figures)
        if (paths.empty() || chosen.contains(&figure))
            selected.push_back(&figure);
    return selected;
}

} // namespace figrender
