#include "producers/producer.hpp"

#include "base/memory_file_system.hpp"
#include "base/strings.hpp"
#include "producers/graphviz/graph.hpp"
#include "producers/plantuml/cleanup.hpp"
#include "producers/plantuml/forgotten.hpp"
#include "producers/plantuml/job.hpp"
#include "producers/plantuml/reading/blocks.hpp"
#include "producers/plantuml/translation.hpp"
#include "producers/plantuml/variables.hpp"
#include "producers/plantuml/worker_pool.hpp"
#include "text/font_set.hpp"
#include "tools/graphviz.hpp"

#include <algorithm>

namespace figrender::embedded {
extern const std::string_view warm_up_source;
extern const std::string_view warm_up_more_source;
} // namespace figrender::embedded

namespace figrender::plantuml {
namespace {

/// A JVM takes about as long to start and warm up as it then takes for this many figures, and its
/// compiler keeps a second core busy meanwhile. Only a long run leaves that core to another JVM.
unsigned workers_for(std::size_t sources, unsigned jobs) {
    constexpr std::size_t sources_per_worker = 40;
    constexpr unsigned most_by_default = 4;
    constexpr std::size_t long_run = 300;
    const unsigned cores_each = sources < long_run ? 2 : 1;
    const unsigned most =
        jobs != 0 ? jobs : std::clamp(usable_cores() / cores_each, 1U, most_by_default);
    return static_cast<unsigned>(std::clamp<std::size_t>(sources / sources_per_worker, 1, most));
}

/// One drawing for each page that draws something.
Result<Product> to_product(const Job& job, Result<Pages> rendered) {
    const Source& source = job.task.source;
    Result<Product> result{{.toolchain = std::move(rendered.value.toolchain)},
                           std::move(rendered.diagnostics)};
    std::vector<Drawing>& drawings = result.value.drawings;
    std::optional<Location> blank;
    for (const Page& page : rendered.value.pages) {
        if (page.is_graph) {
            Result<Product> graph =
                graphviz::draw_graph(job.task, job.graphviz, page.svg, job.text);
            add_new(result.diagnostics, graph.diagnostics);
            if (!graph.ok())
                return result;
            result.value.toolchain.merge(graph.value.toolchain);
            for (Drawing& drawing : graph.value.drawings) {
                drawing.page = static_cast<int>(drawings.size()) + 1;
                drawings.push_back(std::move(drawing));
            }
        } else if (auto picture = page.svg.empty() ? std::nullopt : clean_svg(page.svg)) {
            drawings.push_back({source.languages.front(), static_cast<int>(drawings.size()) + 1,
                                std::move(*picture)});
        } else if (!blank) {
            blank = page.start;
        }
    }
    if (drawings.empty() && !source.may_be_fragment())
        throw InputError(blank.value_or(Location{source.file()}), "there is no diagram here",
                         "draw something between @startuml and @enduml; name a file that is only "
                         "included _name.puml or name.iuml");
    if (drawings.empty())
        result.diagnostics.clear();
    else if (blank)
        result.diagnostics.push_back(
            {Severity::warning, *blank, "a diagram or page here is empty, so it has no output"});
    add_new(result.diagnostics, find_drawn_variables(job.task, job.text, drawings));
    return result;
}

void check_configured_paths(const Task& task) {
    const PlantumlConfig& config = task.project.config.plantuml;
    const auto reject = [&](const std::string& problem) {
        throw SetupError({std::string(config_file_name), config.line}, problem,
                         "paths start at the project root");
    };
    for (const std::string& file : config.preamble)
        if (!task.reader.read(file))
            reject("`preamble` names " + file + ", which does not exist");
    for (const std::string& folder : config.include_path)
        if (!task.reader.is_folder(folder))
            reject("`include_path` names " + folder + ", which is not a folder");
}

class PlantumlProducer final : public Producer {
public:
    explicit PlantumlProducer(const ProducerOptions& options)
        : options_(options), pool_([this](Worker& worker) {
              const FontSet fonts;
              render_samples(worker, fonts, embedded::warm_up_source);
              render_samples(worker, fonts, embedded::warm_up_more_source);
          }) {}

    Result<Product> produce(const Task& task) override {
        Translation translation(task);
        const Job job{task, translation,
                      translation.translate(task.source.file(), task.read_source()), graphviz_,
                      options_.abandons_edited};
        if (!has_blocks(job.text, task.source.file())) {
            forgotten_start_.run(task, job.text);
            return to_product(job, {});
        }
        check_configured_paths(task);
        Result<Pages> rendered = run_retrying_once(job);
        if (!rendered.ok())
            return {.diagnostics = std::move(rendered.diagnostics)};
        check_structure(job, rendered.value.census);
        return to_product(job, std::move(rendered));
    }

    /// Starts a worker now, so that the JVM loads while the caller opens the fonts.
    void prepare(const Config& config, const Toolchain& recorded, std::size_t tasks) override {
        forgotten_start_.reset();
        graphviz_.want(tools::wish_for(tools::graphviz_dot(), config, recorded));
        pool_.want(tools::wish_for(tools::plantuml_jar(), config, recorded));
        pool_.allow(workers_for(tasks, options_.jobs));
        try {
            const WorkerPool::Lease lease(pool_);
        } catch (const std::exception&) {
            // The pool remembers why, and tells the first task.
        }
    }

    void warm_up(const FontSet& fonts) override {
        WorkerPool::Lease lease(pool_);
        render_samples(lease.ready_worker(), fonts, embedded::warm_up_source);
    }

private:
    /// With only the first `entries` translations. Nothing if PlantUML cannot read that.
    std::optional<std::vector<std::string>> census_with(const Task& task, std::size_t entries) try {
        Translation translation(task, entries);
        Result<Pages> built = run_retrying_once(
            {task, translation, translation.translate(task.source.file(), task.read_source()),
             graphviz_, options_.abandons_edited, false});
        return built.ok() ? std::optional(std::move(built.value.census)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }

    /// Our reader cannot see what the preprocessor makes, so PlantUML has the last word.
    void check_structure(const Job& job, const std::vector<std::string>& census) {
        const auto& entries = job.translation.entries();
        const auto original = entries.empty() ? std::nullopt : census_with(job.task, 0);
        if (!original || *original == census)
            return;
        std::size_t harmless = 0;
        for (std::size_t harmful = entries.size(); harmless + 1 < harmful;) {
            const std::size_t middle = (harmless + harmful) / 2;
            (census_with(job.task, middle) == original ? harmless : harmful) = middle;
        }
        throw InputError(job.task.translator.at_message(
            *entries[harmless],
            {.message =
                 "with this translation PlantUML builds another diagram, and not only other words",
             .hint =
                 "a macro or a variable may name the element too; give it an alias in the source, "
                 "or repeat the msgid"}));
    }

    /// A JVM can be killed for reasons that have nothing to do with the source.
    Result<Pages> run_retrying_once(const Job& job) {
        try {
            return run(job);
        } catch (const WorkerFailure&) {
            // The second try, below, gets a new worker.
        }
        try {
            return run(job);
        } catch (const WorkerFailure& failure) {
            throw InputError({job.task.source.file()},
                             std::string("the PlantUML process failed on this source: ") +
                                 failure.what(),
                             "run again; if it repeats, split the diagram");
        }
    }

    Result<Pages> run(const Job& job) {
        WorkerPool::Lease lease(pool_);
        return run_job(lease.ready_worker(), job);
    }

    void render_samples(Worker& worker, const FontSet& fonts, std::string_view samples) {
        const Config defaults;
        const Project empty{
            FileTree("/samples", std::make_shared<MemoryFileSystem>()), {}, defaults};
        const SourceKind kind;
        const Source source = file_source(kind, "warm_up.puml", "", {"zh"});
        InputReader reader(empty.files);
        catalog::Shelf shelf(empty.files);
        catalog::Translator translator(empty, source, reader, shelf);
        const Task task{empty, source, reader, fonts, translator};
        Translation none(task);
        try {
            run_job(worker, {task, none, std::string(samples), graphviz_});
        } catch (const WorkerFailure&) {
            // Like any other failure here, this only leaves the next worker less warm.
        }
    }

    ProducerOptions options_;
    tools::Graphviz graphviz_;
    ForgottenStartCheck forgotten_start_;
    WorkerPool pool_;
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& options) {
    return std::make_unique<PlantumlProducer>(options);
}

} // namespace figrender::plantuml
