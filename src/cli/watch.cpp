#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "lock/survey.hpp"
#include "watch/loop.hpp"
#include "watch/server.hpp"

#include <fmt/format.h>

#include <csignal>

namespace figrender {

int run_watch(const Options& options, Reporter& reporter) {
    // Ctrl-C is how watching ends. Leaving at once is safe: children die with us, and writes are
    // atomic.
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { std::_Exit(exit_fine); });

    // A broken configuration is reported like any later mistake in it, and watching goes on.
    const auto root = find_project_root(FileTree(options.directory));
    const FileTree files = root ? FileTree(*root) : reporter.open_project().files;
    reporter.set_root(files.root());

    int status = exit_fine;
    watch::SessionListener listener;
    listener.on_result = [&](const Result<Built>& result) {
        const Built& built = result.value;
        const Figure& figure = *built.figure;
        const std::string state = state_of(result);
        const std::string outputs = built.written.empty() ? "" : " → " + join(built.written, ", ");
        reporter.say(fmt::format("{:>5} ms  {:<8}  {}{}", built.time.count(), state,
                                 figure.source.id, outputs));
        reporter.report(result.diagnostics);
        reporter.add_figure({figure.source.id, state, built.reason, paths_of(figure.outputs)});
        for (const std::string& path : built.written)
            reporter.add_written_file(path);
        status = has_errors(result.diagnostics) ? exit_figure_problem : status;
    };
    listener.on_findings = [&](const Diagnostics& problems, const std::vector<Orphan>& orphans) {
        reporter.report(problems);
        for (const Orphan& orphan : orphans)
            reporter.report(describe_orphan(orphan, Severity::warning));
        if (problems.empty() && orphans.empty())
            reporter.say("the project's problems are mended");
        status = has_errors(problems) ? exit_figure_problem : status;
    };
    listener.on_round_end = [&] { reporter.finish(std::exchange(status, exit_fine)); };

    Engine engine({.jobs = options.jobs, .abandons_edited = true});
    watch::Session session(files, reporter.kinds(), engine, listener);
    std::optional<watch::PreviewServer> server;
    if (!options.no_serve) {
        watch::PreviewServer::Saver save;
        if (options.edit)
            save = [&](const watch::Edit& edit) { return session.save(edit); };
        reporter.say("preview at " + server.emplace(options.port, save).url());
        session.show_with([&](watch::View view) { server->publish(std::move(view)); });
    }
    watch::Loop loop(session);
    session.warm_up();
    reporter.say("watching " + files.root().string() + "; Ctrl-C stops");
    loop.run();
}

} // namespace figrender
