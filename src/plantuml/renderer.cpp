#include "plantuml/renderer.hpp"

#include "plantuml/blocks.hpp"
#include "plantuml/cleanup.hpp"
#include "plantuml/job.hpp"
#include "plantuml/jvm.hpp"
#include "plantuml/tools.hpp"
#include "plantuml/worker.hpp"
#include "text/font_set.hpp"

#include <condition_variable>

namespace figrender::embedded {
extern const std::string_view warm_up_source;
}

namespace figrender::plantuml {
namespace {

/// What fails here (a machine with no dot, say) only leaves the worker less warm.
Outcome render_samples(Worker& worker, const FontSet& fonts, Graphviz& graphviz) {
    const TemporaryFolder empty;
    const Project project{empty.path()};
    InputReader reader(project);
    return run_job(worker, {"samples/warm_up.puml", std::string(embedded::warm_up_source), "zh",
                            reader, fonts, graphviz});
}

} // namespace

class Renderer::Pool {
public:
    /// A worker, for one thread until the lease ends.
    class Lease {
    public:
        explicit Lease(Pool& pool) : pool_(pool), worker_(pool.take()) {}
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() { pool_.give_back(std::move(worker_)); }

        Worker& ready_worker() {
            try {
                worker_->await_ready(*pool_.jvm_);
            } catch (const SetupError& error) {
                const std::scoped_lock lock(pool_.mutex_);
                pool_.failure_ = error.diagnostic();
                discard();
                throw;
            }
            return *worker_;
        }

        void discard() { worker_.reset(); }

    private:
        Pool& pool_;
        std::unique_ptr<Worker> worker_;
    };

    explicit Pool(unsigned size) : size_(size) {}

    const fs::path& jar() const { return jvm_->jar(); }

    Graphviz graphviz;

private:
    std::unique_ptr<Worker> take() {
        std::unique_lock lock(mutex_);
        freed_.wait(lock, [&] { return leased_ < size_; });
        std::erase_if(idle_, [](const auto& worker) { return !worker->is_alive(); });
        if (idle_.empty())
            idle_.push_back(start_worker());
        auto worker = std::move(idle_.back());
        idle_.pop_back();
        ++leased_;
        return worker;
    }

    void give_back(std::unique_ptr<Worker> worker) {
        const std::scoped_lock lock(mutex_);
        if (worker)
            idle_.push_back(std::move(worker));
        --leased_;
        freed_.notify_all();
    }

    std::unique_ptr<Worker> start_worker() try {
        // Trying again for every source would cost a JVM start each time, to say the same.
        if (failure_)
            throw SetupError(*failure_);
        // Anew whenever no worker depends on the old one, in case the cache has been cleared.
        if (leased_ == 0) {
            jvm_.emplace();
            if (jvm_->wants_archive())
                make_archive();
        }
        return std::make_unique<Worker>(jvm_->worker_command());
    } catch (const Error& error) {
        failure_ = error.diagnostic();
        throw SetupError(*failure_);
    }

    void make_archive() {
        Worker worker(jvm_->archiving_command());
        worker.await_ready(*jvm_);
        render_samples(worker, FontSet(), graphviz);
        jvm_->keep_archive(worker.finish());
    }

    unsigned size_;
    unsigned leased_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
    std::optional<Jvm> jvm_;
    std::optional<Diagnostic> failure_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

Renderer::Renderer(unsigned most_workers, OnEdit on_edit)
    : pool_(std::make_unique<Pool>(most_workers)), on_edit_(on_edit) {}

Renderer::~Renderer() = default;

Product Renderer::render(const Source& source, InputReader& reader, const FontSet& fonts) {
    const Config& config = reader.project().config;
    const std::string& language = source.languages.front();
    const Job job{source.path,
                  reader.read_source(source.path),
                  shaping_language(config, language),
                  reader,
                  fonts,
                  pool_->graphviz,
                  on_edit_ == OnEdit::abandon};

    Outcome outcome;
    // A JVM can be killed for reasons that have nothing to do with the source, so it gets two.
    for (int tries = has_blocks(job.text, job.path) ? 2 : 0; tries > 0;
         tries = outcome.worker_failed ? tries - 1 : 0) {
        Pool::Lease lease(*pool_);
        Worker& worker = lease.ready_worker();
        check_pin("version", config.plantuml.version, worker.plantuml_version(), pool_->jar());
        outcome = run_job(worker, job);
        outcome.toolchain["plantuml"] = worker.plantuml_version();
        if (outcome.worker_is_spent)
            lease.discard();
    }
    if (outcome.is_setup_error)
        throw SetupError(*outcome.error);
    if (outcome.error)
        throw InputError(*outcome.error);

    Product product{.warnings = std::move(outcome.warnings),
                    .toolchain = std::move(outcome.toolchain)};
    std::optional<Location> blank;
    for (std::size_t i = 0; i < outcome.pages.size(); ++i) {
        if (auto svg = outcome.pages[i].empty() ? std::nullopt : clean_svg(outcome.pages[i]))
            product.drawings.push_back(
                {language, static_cast<int>(product.drawings.size()) + 1, std::move(*svg)});
        else if (!blank)
            blank = outcome.places[i];
    }
    if (product.drawings.empty() && !source.is_language_neutral())
        throw InputError(blank.value_or(Location{source.path}), "there is no diagram here",
                         "draw something between @startuml and @enduml; name a file that is only "
                         "included _name.puml or name.iuml");
    if (product.drawings.empty())
        product.warnings.clear();
    else if (blank)
        product.warnings.push_back(
            {Severity::warning, *blank, "a diagram or page here is empty, so it has no output"});
    return product;
}

void Renderer::start() noexcept {
    try {
        const Pool::Lease lease(*pool_);
    } catch (const std::exception&) {
        // The pool remembers why.
    }
}

void Renderer::warm_up(const FontSet& fonts) {
    Pool::Lease lease(*pool_);
    if (render_samples(lease.ready_worker(), fonts, pool_->graphviz).worker_is_spent)
        lease.discard();
}

Renderer::Versions Renderer::versions() {
    Pool::Lease lease(*pool_);
    const Worker& worker = lease.ready_worker();
    return {worker.plantuml_version(), worker.java_version()};
}

} // namespace figrender::plantuml
