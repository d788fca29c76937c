#pragma once

#include "project/drawing.hpp"
#include "project/inputs.hpp"
#include "project/sources.hpp"

#include <memory>

namespace figrender {
class FontSet;
}

namespace figrender::plantuml {

/// What becomes of a slow render whose inputs are edited meanwhile. An author who has just mended a
/// runaway source should not have to wait for its time limit.
enum class OnEdit { finish, abandon };

/// Renders PlantUML sources in JVM workers that it starts on demand and keeps for its lifetime.
/// Thread-safe: a source waits until one of the workers is free.
class Renderer {
public:
    explicit Renderer(unsigned most_workers = 1, OnEdit on_edit = OnEdit::finish);
    ~Renderer();

    /// Throws InputError or SetupError.
    Product render(const Source& source, InputReader& reader, const FontSet& fonts);

    /// Starts a worker now, so that the JVM loads while the caller does other things. A failure is
    /// left for `render` to report.
    void start() noexcept;

    /// Has a worker render some samples, so that its first real figure is quick. Throws SetupError.
    void warm_up(const FontSet& fonts);

    struct Versions {
        std::string plantuml;
        std::string java;
    };

    /// Asks a worker. Throws SetupError.
    Versions versions();

private:
    class Pool;
    std::unique_ptr<Pool> pool_;
    OnEdit on_edit_;
};

} // namespace figrender::plantuml
