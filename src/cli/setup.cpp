#include "cli/commands.hpp"
#include "lock/survey.hpp"
#include "producers/reader.hpp"
#include "tools/install.hpp"
#include "tools/java.hpp"

#include <fmt/format.h>

#include <csignal>

namespace figrender {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

class Setup {
public:
    explicit Setup(Reporter& reporter) : reporter_(reporter) {}

    /// False if the tool cannot be had, which does not stop the others.
    bool provide(const std::string& name, const std::function<ToolReport()>& find_or_install) {
        if (is_interrupted != 0)
            return false;
        try {
            const ToolReport tool = find_or_install();
            reporter_.say(fmt::format("{:<8} {:<10} {}", tool.name, tool.version, tool.path));
            reporter_.add_tool(tool);
            return true;
        } catch (const Error& error) {
            reporter_.report(error.diagnostics());
            reporter_.add_tool({name});
            return false;
        }
    }

    ToolReport java() {
        try {
            if (!tools::has_changed_since_setup(tools::find_java()))
                return java_in_use();
        } catch (const SetupError&) {
            if (!tools::can_set_up_java())
                throw;
        }
        announce("Java", tools::default_java).install_java();
        return java_in_use();
    }

    ToolReport pinnable(const ToolUse& use, const tools::Wish& wish) {
        const tools::Tool& tool = *use.tool;
        const std::string version = wish.version().empty() ? tool.default_version : wish.version();
        auto program = tools::find_version(tool, version);
        if (!program || needs_repair(use, *program))
            program = (announce(tool.title, version).*tool.install)(version);
        // A variable can still stand between a build and the pinned tool.
        const fs::path chosen = tools::choose(tool, wish);
        const std::string chosen_version = tool.version_of(chosen);
        tools::check_pin(tool, wish, chosen, chosen_version);
        if (chosen != *program && !wish.is_pinned())
            reporter_.report(
                {Severity::note,
                 {},
                 fmt::format("with no pin, a build here uses {} {} at {}", tool.title,
                             chosen_version, chosen.string()),
                 fmt::format("to use {0}, add {1} = \"{0}\" under [plantuml] in figrender.toml",
                             version, tool.pin_key)});
        return {tool.name, tool.version_of(*program), *program, true};
    }

private:
    /// Throws if `program` does not work and is not ours to replace.
    static bool needs_repair(const ToolUse& use, const fs::path& program) {
        if (tools::has_changed_since_setup(program))
            return true;
        try {
            use.try_out(program);
            return false;
        } catch (const Error&) {
            if (!tools::was_set_up(program))
                throw;
            return true;
        }
    }

    static ToolReport java_in_use() {
        const fs::path java = tools::find_java();
        return {"java", tools::java_version_of(java), java, true};
    }

    tools::Installer& announce(const std::string& title, const std::string& version) {
        reporter_.say(fmt::format("installing {} {}", title, version));
        if (!installer_)
            installer_.emplace([] { return is_interrupted != 0; },
                               [this](std::string_view line) { reporter_.say(line); });
        return *installer_;
    }

    Reporter& reporter_;
    std::optional<tools::Installer> installer_;
};

} // namespace

int run_setup(const Options& options, Reporter& reporter) {
    Config config;
    Toolchain recorded;
    if (find_project_root(FileTree(options.directory))) {
        const Project project = reporter.open_project();
        config = project.config;
        recorded = recorded_toolchain(project.files);
    }
    // Ending by an error rather than by the signal lets the installer clear up.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, [](int) { is_interrupted = 1; });

    Setup setup(reporter);
    const std::vector<ToolUse> uses = tools_of(reporter.kinds(), config);
    for (const tools::Tool* tool : tools::all_tools()) {
        const auto use = std::ranges::find(uses, tool, &ToolUse::tool);
        if (use == uses.end() && !config.pins.contains(tool->name))
            continue;
        // It takes Java to tell which version a jar is.
        if (!tool->runs_on_java || setup.provide("java", [&] { return setup.java(); }))
            setup.provide(tool->name, [&] {
                return setup.pinnable(use == uses.end() ? ToolUse{tool} : *use,
                                      tools::wish_for(*tool, config, recorded));
            });
    }
    return reporter.status() != exit_fine || is_interrupted != 0 ? exit_cannot_run : exit_fine;
}

} // namespace figrender
