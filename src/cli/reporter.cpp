#include "cli/reporter.hpp"

#include "base/host.hpp"
#include "cli/diagnostic_format.hpp"

#include <nlohmann/json.hpp>

#include <csignal>

namespace figrender {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const T& value) {
    return value == T() ? Json() : Json(value);
}

Json json_of(const Location& at) {
    return {{"path", or_null(at.path)}, {"line", or_null(at.line)}, {"column", or_null(at.column)}};
}

Json json_of(const FigureReport& figure) {
    return {{"source", figure.source},
            {"state", figure.state},
            {"reason", or_null(figure.reason)},
            {"outputs", figure.outputs}};
}

Json json_of(const ToolReport& tool) {
    return {{"name", tool.name},
            {"version", or_null(tool.version)},
            {"path", or_null(tool.path)},
            {"ok", tool.ok}};
}

Json json_of(const Diagnostic& diagnostic);

template <typename T>
Json json_of(const std::vector<T>& items) {
    Json array = Json::array();
    for (const T& item : items)
        array.push_back(json_of(item));
    return array;
}

Json json_of(const Diagnostic& diagnostic) {
    Json json{{"severity", to_string(diagnostic.severity)}};
    json.update(json_of(diagnostic.location));
    json.update({{"message", diagnostic.message},
                 {"hint", or_null(diagnostic.hint)},
                 {"rule", or_null(diagnostic.rule)},
                 {"source_line", or_null(diagnostic.source_line)},
                 {"included_from", json_of(diagnostic.included_from)}});
    return json;
}

/// GitHub wants paths from the top of the repository, which may be above the project.
std::string folder_in_repository(const fs::path& root) {
    const auto workspace = environment_variable("GITHUB_WORKSPACE");
    if (!workspace || root.empty() || root == resolve_links(*workspace) ||
        !is_within(root, resolve_links(*workspace)))
        return {};
    return display_path(resolve_links(*workspace), root);
}

} // namespace

Reporter::Reporter(const Options& options, SourceKinds kinds)
    : options_(options), kinds_(kinds),
      is_terminal_(::isatty(STDERR_FILENO) == 1 && environment_variable("TERM") != "dumb") {}

Project Reporter::open_project(const FileTree& start) {
    root_ = find_project_root(start).value_or("");
    Project project = figrender::open_project(start, kinds_);
    if (const auto warning = find_shadowed_project(project, start.root()))
        report(*warning);
    return project;
}

void Reporter::report(Diagnostic diagnostic) {
    // A shared file warns once, but its error is repeated for each figure that it breaks.
    const bool names_another_figure =
        diagnostic.severity == Severity::error && !diagnostic.included_from.empty();
    const bool is_note = diagnostic.severity == Severity::note;
    const std::string key =
        is_note ? diagnostic.message : to_string(diagnostic.location) + diagnostic.message;
    if (!given_.insert(key).second && !names_another_figure)
        return;
    diagnostic.location.path = display_path(root_, diagnostic.location.path);
    if (options_.format == Format::json)
        diagnostics_.push_back(std::move(diagnostic));
    else if (options_.quiet && is_note)
        return;
    else if (options_.format == Format::github)
        print(stdout, format_for_github(diagnostic, folder_in_repository(root_)));
    else
        print(stderr,
              format_for_terminal(diagnostic, is_terminal_ && !environment_variable("NO_COLOR")));
}

void Reporter::report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        report(diagnostic);
}

void Reporter::say(std::string_view line) {
    if (!options_.quiet && options_.format != Format::json)
        print(stdout, printable(line) + '\n');
}

void Reporter::show_progress(std::string_view line) {
    if (!is_terminal_ || options_.quiet || options_.format != Format::human)
        return;
    // With wrapping off, a long line stays on the one row that is erased next.
    print(stderr, "\x1b[?7l" + printable(line) + "\x1b[?7h");
    progress_shown_ = true;
}

void Reporter::add_figure(FigureReport figure) {
    figures_.push_back(std::move(figure));
}

void Reporter::add_tool(ToolReport tool) {
    tools_.push_back(std::move(tool));
}

void Reporter::add_written_file(const fs::path& path) {
    files_.push_back(display_path(root_, path));
}

int Reporter::finish(int status) {
    print(stderr, "");
    if (options_.format == Format::json) {
        const Json report{{"version", 1},
                          {"command", options_.command},
                          {"status", status},
                          {"figures", json_of(figures_)},
                          {"diagnostics", json_of(diagnostics_)},
                          {"files", files_},
                          {"tools", json_of(tools_)}};
        print(stdout, report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    }
    given_.clear();
    diagnostics_.clear();
    figures_.clear();
    tools_.clear();
    files_.clear();
    return status;
}

void Reporter::print(std::FILE* stream, std::string_view text) {
    if (std::exchange(progress_shown_, false))
        std::fputs("\r\x1b[K", stderr);
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

int exit_status_of(const Diagnostics& diagnostics) {
    if (has_setup_errors(diagnostics))
        return exit_cannot_run;
    return has_errors(diagnostics) ? exit_figure_problem : exit_fine;
}

int run_command(int (*command)(const Options&, Reporter&), const Options& options,
                SourceKinds kinds) {
    std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk.
    ::unsetenv("HB_OPTIONS");      // It changes how HarfBuzz shapes.
    Reporter reporter(options, kinds);
    try {
        return reporter.finish(command(options, reporter));
    } catch (const Error& error) {
        reporter.report(error.diagnostics());
    } catch (const std::exception& error) {
        reporter.report({.message = error.what()});
    }
    return reporter.finish(exit_cannot_run);
}

} // namespace figrender
