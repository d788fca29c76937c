#include "cli/staged.hpp"

#include "base/git.hpp"

namespace figrender {

std::optional<Project> open_staged_project(const Options& options, Reporter& reporter) {
    const FileTree start =
        git::staged_files(git::top_of(options.directory)).from(options.directory);
    if (find_project_root(start) || !find_project_root(FileTree(options.directory)))
        return reporter.open_project(start);
    reporter.say("git holds nothing of this project yet");
    return std::nullopt;
}

} // namespace figrender
