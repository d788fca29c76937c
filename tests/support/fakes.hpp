#pragma once

// Stand-ins for the disk and the producers, so that a whole build is a plain unit test.

#include "base/memory_file_system.hpp"
#include "pipeline/build.hpp"
#include "support/sandbox.hpp"

namespace figrender::test {

/// A project in memory, whose sources are all drawn by `produce`.
class FakeProject {
public:
    explicit FakeProject(const Files& contents = {}) {
        for (const auto& [path, bytes] : contents)
            files.write(path, bytes);
    }

    Project open() const { return open_project(files, source_kinds()); }

    /// Builds what is stale, and returns each source's result.
    std::map<std::string, Result<Built>> build(const BuildOptions& options = {}) {
        const Project project = open();
        survey = survey_project(project);
        std::vector<Figure*> all;
        all.reserve(survey.figures.size());
        for (Figure& figure : survey.figures)
            all.push_back(&figure);
        std::map<std::string, Result<Built>> results;
        figrender::build(project, survey, all, options, engine,
                         {.on_result = [&](const Result<Built>& result) {
                             reported.push_back(result.value.figure->source.id);
                             results[reported.back()] = result;
                         }});
        return results;
    }

    /// Each line of a source is a page with that label. The line `fail` is an error.
    static Result<Product> draw_lines(const Task& task) {
        Result<Product> result;
        const std::string text = task.read_source();
        for (int page = 1; !line_of(text, page).empty(); ++page) {
            if (line_of(text, page) == "fail")
                result.diagnostics.push_back(
                    {.location = {task.source.path, page}, .message = "failed"});
            const svg::Node label{
                "text", {{"y", "20"}}, {svg::character_data(line_of(text, page))}};
            result.value.drawings.push_back({task.source.languages.front(),
                                             page,
                                             {"svg", {{"viewBox", "0 0 300 40"}}, {label}}});
        }
        return result;
    }

    const std::shared_ptr<MemoryFileSystem> system = std::make_shared<MemoryFileSystem>();
    const FileTree files{"/fake/project", system};
    std::function<Result<Product>(const Task&)> produce = draw_lines;
    Engine engine{{.jobs = 2},
                  [this](const ProducerOptions&) { return std::make_unique<FakeProducer>(*this); }};
    Survey survey;                     ///< As the last build left it.
    std::vector<std::string> reported; ///< Sources, in the order that builds reported them.

private:
    struct FakeProducer final : Producer {
        explicit FakeProducer(FakeProject& owner) : project(owner) {}
        Result<Product> produce(const Task& task) override { return project.produce(task); }

        FakeProject& project;
    };
};

} // namespace figrender::test
