#include "pipeline/selection.hpp"

#include "base/glob.hpp"
#include "base/strings.hpp"
#include "syntax/directives.hpp"

#include <algorithm>
#include <set>

namespace figrender {
namespace {

bool is_or_reads(const Project& project, const Figure& figure, const std::string& wanted) {
    const auto is_wanted = [&](const std::string& path) { return is_within(path, wanted); };
    const Source& source = figure.source;
    if (is_wanted(source.generator ? project.config.sources + '/' + source.name : source.path) ||
        is_wanted(source.file()) ||
        std::any_of(figure.outputs.begin(), figure.outputs.end(),
                    [&](const Output& output) { return is_wanted(output.path); }))
        return true;
    if (source.generator) {
        const auto named = paths_in_command(*source.generator, source.languages);
        const auto& globs = source.generator->inputs;
        if (std::any_of(named.begin(), named.end(),
                        [&](const std::string& path) {
                            return is_wanted(path) && project.files.exists(path);
                        }) ||
            std::any_of(globs.begin(), globs.end(),
                        [&](const std::string& glob) { return matches_glob(glob, wanted); }))
            return true;
    }
    return figure.record &&
           std::any_of(figure.record->inputs.files.begin(), figure.record->inputs.files.end(),
                       [&](const auto& input) {
                           return input.first == wanted ||
                                  (input.second != absent_input && is_wanted(input.first));
                       });
}

/// This stands in for the record of a stale figure, which may not know what it includes now.
std::set<std::string> likely_includers(const Project& project, const Survey& survey,
                                       const std::string& fragment) {
    syntax::IncludeGraph graph;
    const auto add = [&](const Source& source) {
        graph.add(source.file(), project.files.read(source.file()).value_or(""));
    };
    std::for_each(survey.fragments.begin(), survey.fragments.end(), add);
    for (const Figure& figure : survey.figures)
        if (figure.source.is("plantuml") && (figure.stale || figure.is_fragment))
            add(figure.source);
    return graph.includers_of(fragment);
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
    for (const std::string& argument : paths) {
        const std::string wanted = below_root(project, directory, argument);
        const bool is_file = project.files.is_file(wanted);
        const auto includers =
            is_file ? likely_includers(project, survey, wanted) : std::set<std::string>();
        bool matched = false;
        for (const Figure& figure : survey.figures) {
            if (argument == figure.source.path || includers.contains(figure.source.file()) ||
                is_or_reads(project, figure, wanted)) {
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

    std::vector<Figure*> selected;
    for (Figure& figure : survey.figures)
        if (paths.empty() || chosen.contains(&figure))
            selected.push_back(&figure);
    return selected;
}

} // namespace figrender
