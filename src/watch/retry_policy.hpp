#pragma once

#include "pipeline/build.hpp"
#include "watch/file_events.hpp"

namespace figrender::watch {

/// Remembers which figures have failed, and says when another try could end differently. Without
/// it, every look at the project would build them again.
class RetryPolicy {
public:
    /// Call this after each survey. It forgets the failures of figures that are no longer stale.
    void look_at(const Survey& survey, std::string config_text);

    /// Notes how a build of one figure ended. A generator that keeps changing its own inputs would
    /// run without end, so its result is turned into a failure.
    void note(const Project& project, Result<Built>& result);

    /// A failed figure is worth another try if anything it depends on differs, or if one of its
    /// inputs is in `touched`: saving a file again is how a user asks for one.
    bool should_build(const Project& project, const Source& source, const Paths& touched,
                      InputStates& states) const;

    /// By source.
    std::map<std::string, Diagnostics> failures() const;

    /// All that the failed tries read or looked for.
    Inputs inputs() const;

private:
    struct Failure {
        Diagnostics diagnostics;
        Inputs inputs;
        std::string config_text;
        std::optional<std::vector<std::string>> sources; ///< All of them, after a collision.
    };

    void fail_if_it_feeds_itself(const FileTree& files, Result<Built>& result);

    std::string config_text_;
    std::vector<std::string> sources_;
    std::map<std::string, Failure> failures_;
    std::map<std::string, int> self_changing_runs_; ///< In a row, by generator.
};

} // namespace figrender::watch
