#include "pipeline/engine.hpp"

#include "base/host.hpp"
#include "base/parallel.hpp"
#include "pipeline/produce.hpp"

#include <algorithm>

namespace figrender {
namespace {

/// A JVM takes about as long to start and warm up as it then takes for this many figures, and its
/// compiler keeps a second core busy meanwhile.
unsigned workers_for(std::size_t sources, unsigned jobs) {
    constexpr std::size_t sources_per_worker = 40;
    constexpr unsigned most_by_default = 4;
    const unsigned most = jobs != 0 ? jobs : std::clamp(usable_cores() / 2, 1U, most_by_default);
    return static_cast<unsigned>(std::clamp<std::size_t>(sources / sources_per_worker, 1, most));
}

} // namespace

void Engine::prepare(const Project& project, std::size_t plantuml_sources) {
    const Config& config = project.config;
    check_encoding(config);
    if (plantuml_sources > 0 && !plantuml_) {
        plantuml_ =
            std::make_unique<plantuml::Renderer>(workers_for(plantuml_sources, jobs_), on_edit_);
        plantuml_->start();
    }
    if (!fonts_.set || fonts_.folders != config.font_dirs ||
        !InputStates(project).match(fonts_.inputs))
        fonts_ = load_fonts(project);
    // Opens the usual faces while the JVM starts, rather than while it waits for an answer.
    if (plantuml_sources > 0)
        for (const int weight : {400, 700})
            shape(*fonts_.set, "a中", {.weight = weight});
}

void Engine::warm_up(const Project& project) {
    prepare(project, 1);
    plantuml_->warm_up(*fonts_.set);
}

void Engine::render(const Project& project, const std::vector<Figure*>& figures,
                    const std::function<void(std::size_t, Rendered)>& use,
                    const std::function<void(std::size_t)>& finished) {
    if (figures.empty())
        return;
    const auto is_plantuml = [](const Figure* figure) {
        return figure->source.kind == SourceKind::plantuml;
    };
    prepare(project,
            static_cast<std::size_t>(std::count_if(figures.begin(), figures.end(), is_plantuml)));

    // At least two, so that one figure is typeset while PlantUML lays out the next.
    const unsigned threads = jobs_ != 0 ? jobs_ : std::max(2U, usable_cores());
    std::mutex callbacks;
    const auto render_and_use = [&](std::size_t index) {
        Rendered rendered = render_one(project, figures[index]->source);
        const std::scoped_lock lock(callbacks);
        use(index, std::move(rendered));
    };
    for_each_in_parallel(figures.size(), threads, render_and_use, [&](std::size_t index) {
        const std::scoped_lock lock(callbacks);
        finished(index);
    });
}

Rendered Engine::render_one(const Project& project, const Source& source) {
    const auto start = std::chrono::steady_clock::now();
    InputReader reader(project);
    Rendered rendered;
    try {
        rendered = produce(source, reader, *fonts_.set, plantuml_.get());
        rendered.toolchain.merge(fonts_.set->toolchain());
        rendered.toolchain["revision"] = std::to_string(render_revision);
    } catch (const SetupError& error) {
        rendered.error = error.diagnostic();
        rendered.is_setup_error = true;
    } catch (const InputError& error) {
        rendered.error = error.diagnostic();
        if (rendered.error->location.path.empty())
            rendered.error->location = location_of(source);
    }
    reader.include(fonts_.inputs);
    rendered.inputs = reader.inputs();
    rendered.time = std::chrono::duration_cast<std::chrono::milliseconds>(
        std::chrono::steady_clock::now() - start);
    return rendered;
}

} // namespace figrender
