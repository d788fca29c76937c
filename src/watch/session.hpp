#pragma once

#include "pipeline/build.hpp"
#include "watch/file_events.hpp"
#include "watch/view.hpp"

namespace figrender::watch {

struct SessionListener {
    std::function<void(const BuildResult&)> on_result;

    /// Problems and findings about the project as a whole, whenever they differ from the last.
    std::function<void(const Diagnostics& problems, const std::vector<Orphan>& orphans)>
        on_findings;

    std::function<void(View)> on_view;

    /// After a look at the project in which one of the first two was called.
    std::function<void()> on_round_end;
};

/// Keeps a project built. It remembers only what records cannot: which attempts have failed.
class Session {
public:
    Session(Project project, unsigned jobs, SessionListener listener);

    /// Looks at the project and builds what is stale, except what would only fail again. A failed
    /// figure is tried again if its inputs differ, or if one of them is in `touched`.
    void update(const Paths& touched);

    /// Whether the project looks as if an editor were half-way through saving a file.
    bool looks_mid_save(const Paths& touched) const;

    /// Readies a JVM if the project has PlantUML sources.
    void warm_up();

    /// The folders in which a change can matter.
    Paths folders() const;

private:
    struct Attempt {
        Inputs inputs;
        std::string config;
        std::vector<std::string> rivals; ///< After a collision, all the sources that there were.
    };

    void look_and_build(const Paths& touched);
    bool would_fail_again(const Figure& figure, const Paths& touched, InputStates& states) const;
    void take_result(BuildResult result);
    void stop_if_restless(BuildResult& result);
    std::vector<std::string> source_paths() const;
    void report_findings();
    void publish() const;

    Project project_;
    std::string config_text_;
    Engine engine_;
    SessionListener listener_;
    Survey survey_;
    Activity activity_;
    std::map<std::string, Attempt> failed_attempts_;
    std::map<std::string, int>
        restless_runs_; ///< By generator: runs in a row that changed its inputs.
    Diagnostics reported_findings_;
    std::vector<std::string> reported_orphans_;
    bool has_news_ = false;
    bool toolchain_failed_ = false;
};

} // namespace figrender::watch
