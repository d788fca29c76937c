#pragma once

#include "lock/survey.hpp"
#include "pipeline/render.hpp"

namespace figrender {

/// Renders sources of every kind. It keeps fonts and producers from one call to the next, and
/// writes nothing.
class Engine {
public:
    /// Stands in for each kind's own `make_producer`, in tests.
    using ProducerMaker = std::function<std::unique_ptr<Producer>(const ProducerOptions&)>;

    explicit Engine(ProducerOptions options, ProducerMaker maker = {})
        : options_(options), make_producer_(std::move(maker)) {}

    /// Renders in parallel. `use` gets each result at once, one at a time; `finished` then gets
    /// each index in order. Throws SetupError if the fonts or the configuration cannot be used.
    void render(const Project& project, const Survey& survey, const std::vector<Figure*>& figures,
                const std::function<void(std::size_t, Result<Render>)>& use,
                const std::function<void(std::size_t)>& finished);

    Result<Render> render_one(const Project& project, const Survey& survey, const Source& source);

    /// Gets the producers ready for edits. Throws SetupError.
    void warm_up(const Project& project, const Survey& survey);

    /// Those of the last call to `render`.
    const FontSet& fonts() const { return *fonts_.set; }

    /// Stops the producers, which forget why any tool failed to start.
    void restart_producers() { producers_.clear(); }

private:
    using TaskCounts = std::map<const SourceKind*, std::size_t>;

    void prepare(const Project& project, const Survey& survey, const TaskCounts& tasks);

    ProducerOptions options_;
    ProducerMaker make_producer_;
    ProjectFonts fonts_;
    std::map<const SourceKind*, std::unique_ptr<Producer>> producers_;
};

} // namespace figrender
