#pragma once

#include "pipeline/build.hpp"
#include "watch/editor.hpp"
#include "watch/retry_policy.hpp"
#include "watch/view.hpp"

namespace figrender::watch {

struct SessionListener {
    std::function<void(const Result<Built>&)> on_result;

    /// Problems and findings about the project as a whole, whenever they differ from the last.
    std::function<void(const Diagnostics& problems, const std::vector<Orphan>& orphans)>
        on_findings;

    /// After a look at the project in which one of the first two was called.
    std::function<void()> on_round_end;
};

/// Keeps a project built.
class Session {
public:
    Session(FileTree files, SourceKinds kinds, Engine& engine, SessionListener listener);

    /// `show` gets a view whenever there may be something new in it.
    void show_with(std::function<void(View)> show) { show_ = std::move(show); }

    /// Looks at the project and builds what is stale, except what would only fail again.
    void update(const Paths& touched);

    /// After a save of files that figures are known to read, builds those figures without a look at
    /// the whole project, and takes the files out of `touched`. False if that look is needed too.
    bool update_after_save(Paths& touched);

    /// See `save_edit`. Unlike all else here, any thread may call it. The file's event then brings
    /// the build.
    Diagnostics save(const Edit& edit);

    /// How many times a figure has been built, or has failed to be.
    std::size_t builds() const { return builds_; }

    /// Whether the project looks as if an editor were half-way through saving a file.
    bool looks_mid_save(const Paths& touched) const;

    /// Makes the first save quick.
    void warm_up();

    /// The folders in which a change can matter.
    Paths folders() const;

private:
    void look_and_build(const Paths& touched);
    void end_round();
    std::vector<Figure*> readers_of(const std::string& path);
    bool is_passing_file(const std::string& path) const;
    bool build_only(const std::set<Figure*>& figures, const Paths& touched);
    void build_pending(Survey& survey, const Paths& touched);
    void show_as_building(const std::vector<Figure*>& pending, const Paths& touched);
    void take_result(Result<Built> result);
    void report_findings();
    void publish() const;

    std::mutex round_; ///< Held while the engine is used, or the project or survey changes.
    Project project_;
    Engine& engine_;
    SessionListener listener_;
    std::function<void(View)> show_;
    std::string config_text_;
    Survey survey_;
    Toolchain toolchain_; ///< As recorded at the last look.
    Activity activity_;
    RetryPolicy retries_;
    Diagnostics reported_findings_;
    std::vector<std::string> reported_orphans_;
    std::size_t builds_ = 0;
    bool has_news_ = false;
    bool must_restart_producers_ = false;
};

} // namespace figrender::watch
