#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "pipeline/engine.hpp"
#include "producers/plantuml/versions.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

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
    Project project{FileTree(nowhere.path())};
    Toolchain recorded;
    bool needs_plantuml = true;
    if (const auto root = find_project_root(FileTree(options.directory))) {
        doctor.examine("project", true, [&](ToolReport& tool) {
            tool.path = *root;
            project = reporter.open_project();
            recorded = recorded_toolchain(project.files);
            const auto sources = find_sources(project).sources;
            needs_plantuml = std::any_of(sources.begin(), sources.end(),
                                         [](const Source& each) { return each.is("plantuml"); });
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

    const auto examine_pinnable = [&](const tools::Tool& tool, bool needed,
                                      const auto& version_of) {
        doctor.examine(tool.name, needed, [&](ToolReport& report) {
            const tools::Wish wish = tools::wish_for(tool, project.config, recorded);
            report.path = tools::choose(tool, wish);
            report.version = version_of(report.path);
            tools::check_pin(tool, wish, report.path, report.version);
        });
    };
    examine_pinnable(tools::plantuml_jar(), needs_plantuml, plantuml::ask_version);
    doctor.examine("java", needs_plantuml, [&](ToolReport& tool) {
        tool.path = tools::find_java();
        tool.version = tools::java_version_of(tool.path);
    });
    examine_pinnable(tools::graphviz_dot(),
                     project.config.renders_graphviz ||
                         (needs_plantuml && project.config.plantuml.layout == "graphviz"),
                     tools::graphviz_dot().version_of);
    return doctor.status();
}

} // namespace figrender
