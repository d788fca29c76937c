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
struct Built {
    const Figure* figure = nullptr;
    std::string reason; ///< Why it needed rendering; empty if it was fresh.
    std::vector<std::string> written;
    Inputs inputs;
    std::chrono::milliseconds time{};
};

/// `kept`, `fresh`, `rendered` or `failed`.
std::string state_of(const Result<Built>& result);

struct BuildListener {
    std::function<void(const Result<Built>&)> on_result; ///< For each selected figure, in order.
    std::function<void(std::size_t done, std::size_t total)> on_progress = [](auto, auto) {};
    std::function<void(const std::string& path)> on_pruned = [](const std::string&) {};
};

/// For `--overwrite`: splits each link to a folder through which a translation would land on its
/// original, and returns those links. The survey is then out of date.
std::vector<std::string> make_room_for_translations(const Project& project,
                                                    const std::vector<Figure*>& figures);

/// Renders and records those of `selected` that are stale, and keeps `survey` up to date, which
/// may move its figures. The caller holds the project's lock.
void build(const Project& project, Survey& survey, const std::vector<Figure*>& selected,
           const BuildOptions& options, Engine& engine, const BuildListener& listener);

} // namespace figrender
