#include "cli/replaced_files.hpp"

#include "base/git.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender {

ReplacedFiles::ReplacedFiles(const Project& project, Reporter& reporter)
    : project_(project), reporter_(reporter) {
    try {
        commit_ = git::files_at(project.root(), "HEAD");
    } catch (const SetupError&) {
        // With no commit, nothing is removed.
    }
}

void ReplacedFiles::remove(const std::vector<std::string>& paths, const std::string& noun,
                           const std::string& successor) const {
    std::vector<std::string> held;
    for (const std::string& path : paths) {
        if (can_be_restored(path))
            held.push_back(path);
        else
            reporter_.report(
                {Severity::warning,
                 {path},
                 fmt::format("git does not hold this {} as it is now, so it was not removed", noun),
                 fmt::format("{} draws the same picture, and is used once you remove the {}: rm {}",
                             successor, noun, shell_quote(path))});
    }
    for (const std::string& path : held)
        project_.files.remove(path);
}

bool ReplacedFiles::can_be_restored(const std::string& path) const {
    const auto committed = commit_ ? commit_->read(path) : std::nullopt;
    return committed && normalise_line_ends(*committed) ==
                            normalise_line_ends(project_.files.read(path).value_or(""));
}

} // namespace figrender
