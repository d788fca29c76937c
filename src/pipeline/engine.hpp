#pragma once

#include "lock/survey.hpp"
#include "pipeline/project_fonts.hpp"
#include "plantuml/renderer.hpp"

#include <chrono>
#include <functional>

namespace figrender {

/// Raise this with any change that alters the bytes of an output.
inline constexpr int render_revision = 1;

struct Output {
    std::string path;
    std::string svg;
    std::string as_generated; ///< What a generator wrote, which marks that file as ours to replace.
};

/// One source, rendered in memory.
struct Rendered {
    std::vector<Output> outputs;
    Inputs inputs; ///< Known after a failure too, as far as it got.
    Toolchain toolchain;
    Diagnostics warnings;
    std::optional<Diagnostic> error;
    bool is_setup_error = false;
    std::chrono::milliseconds time{};
};

/// Renders sources of every kind. It keeps fonts and JVMs from one call to the next, and writes
/// nothing.
class Engine {
public:
    /// At most `jobs` sources are rendered at once; 0 leaves that to the number of cores.
    explicit Engine(unsigned jobs, plantuml::OnEdit on_edit = plantuml::OnEdit::finish)
        : jobs_(jobs), on_edit_(on_edit) {}

    /// Renders in parallel. `use` gets each result at once, one at a time; `finished` then gets
    /// each index in order. Throws SetupError if the fonts or the configuration cannot be used.
    void render(const Project& project, const std::vector<Figure*>& figures,
                const std::function<void(std::size_t, Rendered)>& use,
                const std::function<void(std::size_t)>& finished);

    /// Gets a JVM ready for PlantUML figures to come. Throws SetupError.
    void warm_up(const Project& project);

    /// Stops the JVMs and forgets why any failed to start.
    void restart_plantuml() { plantuml_.reset(); }

private:
    void prepare(const Project& project, std::size_t plantuml_sources);
    Rendered render_one(const Project& project, const Source& source);

    unsigned jobs_;
    plantuml::OnEdit on_edit_;
    ProjectFonts fonts_;
    std::unique_ptr<plantuml::Renderer> plantuml_;
};

} // namespace figrender
