#pragma once

#include "cli/options.hpp"
#include "project/project.hpp"

#include <set>

namespace figrender {

/// One entry of `figures` in the JSON report.
struct FigureReport {
    std::string source;
    std::string state;
    std::string reason;
    std::vector<std::string> outputs;
    std::map<std::string, std::string> exports; ///< From an output to the file made of it.
};

/// One entry of `tools` in the JSON report.
struct ToolReport {
    std::string name;
    std::string version;
    std::string path;
    bool ok = false;
};

/// All that a command tells its user, in the format they chose. For one thread at a time.
class Reporter {
public:
    Reporter(const Options& options, SourceKinds kinds);

    /// Those that this program knows, and that it opens projects with.
    SourceKinds kinds() const { return kinds_; }

    /// Opens the project that the options lead to. Paths are shown relative to it from then on.
    Project open_project() { return open_project(FileTree(options_.directory)); }
    void set_root(const fs::path& root) { root_ = root; }

    /// The project as a clone would have it if git's index were committed now. Nothing, after
    /// saying so, if the project is on the disk but none of it is in git.
    std::optional<Project> open_staged_project();

    /// Takes the open project's lock, saying so if that means waiting for another run.
    FolderLock lock_project(FolderLock::Mode mode);

    /// A repeat is dropped, as is a note in the words of an earlier one.
    void report(Diagnostic diagnostic);
    void report(const Diagnostics& diagnostics);

    /// A line for people on standard output. Silent under `-q` and `--format json`.
    void say(std::string_view line);

    /// A line that the next one replaces; only on a terminal.
    void show_progress(std::string_view line);

    // These reach only the JSON report.
    void add_figure(FigureReport figure) { figures_.push_back(std::move(figure)); }
    void add_tool(ToolReport tool) { tools_.push_back(std::move(tool)); }
    void add_inputs(const std::set<std::string>& globs) {
        inputs_.insert(globs.begin(), globs.end());
    }
    void add_written_file(const fs::path& path) { files_.push_back(display_path(root_, path)); }

    /// The exit status that the errors reported so far call for.
    int status() const { return status_; }

    /// Prints the JSON report, if that is the format, and starts afresh. Returns `status`.
    int finish(int status);

private:
    Project open_project(const FileTree& start);
    void print(std::FILE* stream, std::string_view text);

    const Options& options_;
    SourceKinds kinds_;
    fs::path root_;
    bool is_terminal_;
    bool progress_shown_ = false;
    int status_ = exit_fine;
    std::set<std::string> given_;
    Diagnostics diagnostics_;
    std::vector<FigureReport> figures_;
    std::vector<ToolReport> tools_;
    std::vector<std::string> files_;
    std::set<std::string> inputs_;
};

/// Runs a command, turning whatever it throws into a diagnostic and an exit status.
int run_command(int (*command)(const Options&, Reporter&), const Options& options,
                SourceKinds kinds);

} // namespace figrender
