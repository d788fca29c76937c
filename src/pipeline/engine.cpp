#include "pipeline/engine.hpp"

#include "base/host.hpp"
#include "base/parallel.hpp"

#include <algorithm>

namespace figrender {

void Engine::prepare(const Project& project, const Survey& survey, const TaskCounts& tasks) {
    check_encoding(project.config);
    const Toolchain recorded = recorded_toolchain(survey);
    for (const auto& [kind, count] : tasks) {
        std::unique_ptr<Producer>& producer = producers_[kind];
        if (!producer)
            producer = make_producer_ ? make_producer_(options_) : kind->make_producer(options_);
        producer->prepare(project.config, recorded, count);
    }
    if (fonts_.set && fonts_.folders == project.config.font_dirs &&
        InputStates(project.files).match(fonts_.inputs))
        return;
    fonts_ = load_fonts(project);
    // Opens the usual faces while a JVM starts, rather than while it waits for an answer.
    for (const int weight : {400, 700})
        shape(*fonts_.set, "a中", {.weight = weight});
}

void Engine::warm_up(const Project& project, const Survey& survey) {
    TaskCounts one_of_each;
    for (const Figure& figure : survey.figures)
        one_of_each[figure.source.kind] = 1;
    prepare(project, survey, one_of_each);
    for (const auto& [kind, count] : one_of_each)
        producers_.at(kind)->warm_up(*fonts_.set);
}

void Engine::render(const Project& project, const Survey& survey,
                    const std::vector<Figure*>& figures,
                    const std::function<void(std::size_t, Result<Render>)>& use,
                    const std::function<void(std::size_t)>& finished) {
    if (figures.empty())
        return;
    TaskCounts tasks;
    for (const Figure* figure : figures)
        ++tasks[figure->source.kind];
    prepare(project, survey, tasks);

    // At least two, so that one figure is typeset while PlantUML lays out the next.
    const unsigned threads = options_.jobs != 0 ? options_.jobs : std::max(2U, usable_cores());
    catalog::Shelf shelf(project.files);
    std::mutex callbacks;
    const auto render_and_use = [&](std::size_t index) {
        const Source& source = figures[index]->source;
        Result<Render> result =
            render_source(project, source, *producers_.at(source.kind), *fonts_.set, shelf);
        result.value.inputs.add(fonts_.inputs);
        const std::scoped_lock lock(callbacks);
        use(index, std::move(result));
    };
    for_each_in_parallel(figures.size(), threads, render_and_use, [&](std::size_t index) {
        const std::scoped_lock lock(callbacks);
        finished(index);
    });
}

Result<Render> Engine::render_one(const Project& project, const Survey& survey,
                                  const Source& source) {
    Figure figure{source};
    Result<Render> only;
    render(
        project, survey, {&figure},
        [&](std::size_t, Result<Render> result) { only = std::move(result); }, [](std::size_t) {});
    return only;
}

} // namespace figrender
