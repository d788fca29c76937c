#include "base/containers.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "pipeline/engine.hpp"
#include "producers/reader.hpp"
#include "tools/java.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

int run_doctor(const Options& options, Reporter& reporter) {
    // `probe` fills in what it learns, and throws if the tool cannot be used.
    const auto examine = [&](const std::string& name, bool is_needed,
                             const std::function<void(ToolReport&)>& probe) {
        ToolReport tool{.name = name};
        Diagnostic problem;
        try {
            probe(tool);
            tool.ok = true;
        } catch (const Error& error) {
            problem = error.diagnostic();
            problem.severity = is_needed ? Severity::error : Severity::warning;
            problem.is_setup = true;
        }
        reporter.say(trim(fmt::format("{:<8} {:<10} {:<13} {}", tool.ok ? "ok" : "PROBLEM", name,
                                      tool.version, tool.path)));
        reporter.add_tool(tool);
        if (!tool.ok)
            reporter.report(problem);
    };

    examine("figrender", true, [](ToolReport& tool) {
        tool.version = fmt::format("{} r{}", figrender_version(), render_revision);
        tool.path = executable_path();
    });

    // Outside a project, everything is examined as for one with the defaults.
    const TemporaryFolder nowhere;
    Project project{FileTree(nowhere.path()), reporter.kinds()};
    Toolchain recorded;
    std::vector<ToolUse> needed = tools_of(project.kinds, project.config);
    bool has_formulas = false;
    if (const auto root = find_project_root(FileTree(options.directory))) {
        examine("project", true, [&](ToolReport& tool) {
            tool.path = *root;
            project = reporter.open_project();
            recorded = recorded_toolchain(project.files);
            const auto sources = find_sources(project).sources;
            needed.clear();
            for (const Source& source : sources) {
                append(needed, reader_of(source).tools(project.config));
                has_formulas = has_formulas || reader_of(source).needs_java(project, source);
            }
            tool.version = count_of(sources.size(), "source");
        });
    }

    Toolchain text;
    examine("fonts", true, [&](ToolReport& tool) {
        tool.path = resource_folder() / "fonts";
        const ProjectFonts fonts = load_fonts(project);
        text = fonts.set->toolchain({});
        tool.version = fonts.set->fingerprint();
    });
    for (const auto& library : text)
        examine(library.first, true, [&](ToolReport& tool) { tool.version = library.second; });

    const std::vector<ToolUse> uses = tools_of(project.kinds, project.config);
    for (const tools::Tool* tool : tools::all_tools()) {
        const bool is_needed = std::ranges::count(needed, tool, &ToolUse::tool) > 0;
        const auto use = std::ranges::find(uses, tool, &ToolUse::tool);
        examine(tool->name, is_needed, [&](ToolReport& report) {
            const tools::Wish wish = tools::wish_for(*tool, project.config, recorded);
            report.path = tools::choose(*tool, wish);
            report.version = (use == uses.end() ? tool->version_of : use->try_out)(report.path);
            tools::check_pin(*tool, wish, report.path, report.version);
        });
        if (tool->runs_on_java)
            examine("java", is_needed || has_formulas, [&](ToolReport& report) {
                report.path = tools::find_java();
                report.version = tools::java_version_of(report.path);
            });
    }
    return reporter.status();
}

} // namespace figrender
