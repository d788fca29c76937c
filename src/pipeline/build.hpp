#pragma once

#include "pipeline/engine.hpp"

namespace figrender {

struct BuildOptions {
    bool force = false;
    bool overwrite = false;
    bool prune = false;
    bool whole_project = true; ///< Otherwise the records of sources that are gone are left alone.
};

/// What a build did about one figure.
struct BuildResult {
    enum class State { fresh, rendered, failed };

    const Figure* figure = nullptr;
    State state = State::fresh;
    std::string reason; ///< Why it was rendered.
    std::vector<std::string> written;
    Diagnostics diagnostics;
    Inputs inputs;
    bool is_setup_error = false;
    std::chrono::milliseconds time{};
};

std::string_view to_string(BuildResult::State state);

struct BuildListener {
    std::function<void(const BuildResult&)> on_result; ///< For each selected figure, in order.
    std::function<void(std::size_t done, std::size_t total)> on_progress = [](std::size_t,
                                                                              std::size_t) {};
    std::function<void(const std::string& path)> on_pruned = [](const std::string&) {};
};

/// Renders and records those of `selected` that are stale, and keeps `survey` up to date. The
/// caller holds the project's lock.
void build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
           const BuildOptions& options, Engine& engine, const BuildListener& listener);

} // namespace figrender
