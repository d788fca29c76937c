#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "pipeline/engine.hpp"
#include "producers/reader.hpp"
#include "tools/java.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

class Doctor {
public:
    explicit Doctor(Reporter& reporter) : reporter_(reporter) {}

    /// `probe` fills in what it learns, and throws if the tool cannot be used.
    void examine(const std::string& name, bool needed,
                 const std::function<void(ToolReport&)>& probe) {
        ToolReport tool{.name = name, .ok = true};
        std::optional<Diagnostic> problem;
        try {
            probe(tool);
        } catch (const Error& error) {
            problem = error.diagnostic();
            problem->severity = needed ? Severity::error : Severity::warning;
            tool.ok = false;
            healthy_ &= !needed;
        }
        reporter_.say(trim(fmt::format("{:<8} {:<10} {:<13} {}", tool.ok ? "ok" : "PROBLEM", name,
                                       tool.version, tool.path)));
        reporter_.add_tool(tool);
        if (problem)
            reporter_.report(*problem);
    }

    int status() const { return healthy_ ? exit_fine : exit_cannot_run; }

private:
    Reporter& reporter_;
    bool healthy_ = true;
};

} // namespace

int run_doctor(const Options& options, Reporter& reporter) {
    Doctor doctor(reporter);
    doctor.examine("figrender", true, [](ToolReport& tool) {
        tool.version = fmt::format("{} r{}", figrender_version(), render_revision);
        tool.path = executable_path();
    });

    // Outside a project, everything is examined as for one with the defaults.
    const TemporaryFolder nowhere;
    Project project{FileTree(nowhere.path()), reporter.kinds()};
    Toolchain recorded;
    std::vector<ToolUse> needed = tools_of(project.kinds, project.config);
    if (const auto root = find_project_root(FileTree(options.directory))) {
        doctor.examine("project", true, [&](ToolReport& tool) {
            tool.path = *root;
            project = reporter.open_project();
            recorded = recorded_toolchain(project.files);
            const auto sources = find_sources(project).sources;
            needed.clear();
            for (const Source& source : sources)
                std::ranges::copy(reader_of(source).tools(project.config),
                                  std::back_inserter(needed));
            tool.version = count_of(sources.size(), "source");
        });
    }

    Toolchain text;
    doctor.examine("fonts", true, [&](ToolReport& tool) {
        tool.path = resource_folder() / "fonts";
        const ProjectFonts fonts = load_fonts(project);
        text = fonts.set->toolchain({});
        tool.version = fonts.set->fingerprint();
    });
    for (const auto& library : text)
        doctor.examine(library.first, true,
                       [&](ToolReport& tool) { tool.version = library.second; });

    const std::vector<ToolUse> uses = tools_of(project.kinds, project.config);
    for (const tools::Tool* tool : tools::all_tools()) {
        const bool is_needed = std::ranges::count(needed, tool, &ToolUse::tool) > 0;
        const auto use = std::ranges::find(uses, tool, &ToolUse::tool);
        doctor.examine(tool->name, is_needed, [&](ToolReport& report) {
            const tools::Wish wish = tools::wish_for(*tool, project.config, recorded);
            report.path = tools::choose(*tool, wish);
            report.version = (use == uses.end() ? tool->version_of : use->try_out)(report.path);
            tools::check_pin(*tool, wish, report.path, report.version);
        });
        if (tool->runs_on_java)
            doctor.examine("java", is_needed, [&](ToolReport& report) {
                report.path = tools::find_java();
                report.version = tools::java_version_of(report.path);
            });
    }
    return doctor.status();
}

} // namespace figrender
