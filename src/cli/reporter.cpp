#include "cli/reporter.hpp"

#include "base/containers.hpp"
#include "base/git.hpp"
#include "base/host.hpp"
#include "cli/diagnostic_format.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>

namespace figrender {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const T& value) {
    return value == T() ? Json() : Json(value);
}

Json location_json(const Location& at) {
    return {{"path", or_null(at.path)}, {"line", or_null(at.line)}, {"column", or_null(at.column)}};
}

Json figure_json(const FigureReport& figure) {
    Json json{{"source", figure.source},
              {"state", figure.state},
              {"reason", or_null(figure.reason)},
              {"outputs", figure.outputs}};
    if (!figure.exports.empty())
        json["exports"] = figure.exports;
    return json;
}

Json tool_json(const ToolReport& tool) {
    return {{"name", tool.name},
            {"version", or_null(tool.version)},
            {"path", or_null(tool.path)},
            {"ok", tool.ok}};
}

Json diagnostic_json(const Diagnostic& diagnostic) {
    Json json{{"severity", to_string(diagnostic.severity)}};
    json.update(location_json(diagnostic.location));
    json.update({{"message", diagnostic.message},
                 {"hint", or_null(diagnostic.hint)},
                 {"rule", or_null(diagnostic.rule)},
                 {"source_line", or_null(diagnostic.source_line)},
                 {"included_from", transformed(diagnostic.included_from, location_json)}});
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

std::optional<Project> Reporter::open_staged_project() {
    const fs::path& directory = options_.directory;
    const FileTree start = git::staged_files(git::top_of(directory)).from(directory);
    if (find_project_root(start) || !find_project_root(FileTree(directory)))
        return open_project(start);
    say("git holds nothing of this project yet");
    return std::nullopt;
}

FolderLock Reporter::lock_project(FolderLock::Mode mode) {
    const Diagnostic note{Severity::note, {}, "waiting for another figrender in this project"};
    return {root_, mode, [&] { report(note); }};
}

void Reporter::report(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::error)
        status_ = std::max(status_, diagnostic.is_setup ? exit_cannot_run : exit_figure_problem);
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

int Reporter::finish(int status) {
    print(stderr, "");
    if (options_.format == Format::json) {
        const Json report{{"version", 1},
                          {"command", options_.command},
                          {"status", status},
                          {"root", or_null(root_.lexically_relative(options_.directory).string())},
                          {"figures", transformed(figures_, figure_json)},
                          {"diagnostics", transformed(diagnostics_, diagnostic_json)},
                          {"files", files_},
                          {"inputs", inputs_},
                          {"tools", transformed(tools_, tool_json)}};
        print(stdout, report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    }
    status_ = exit_fine;
    given_.clear();
    diagnostics_.clear();
    figures_.clear();
    tools_.clear();
    files_.clear();
    inputs_.clear();
    return status;
}

void Reporter::print(std::FILE* stream, std::string_view text) {
    if (std::exchange(progress_shown_, false))
        std::fputs("\r\x1b[K", stderr);
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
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
