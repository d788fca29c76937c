#pragma once

#include "producers/generator/program.hpp"

#include <future>

namespace figrender::generator {

using Runner = std::function<Written(const Project&, const Source&, const std::string& language)>;

/// The last run of each generator, which its figures and all their translations share. Thread-safe.
class Runs {
public:
    explicit Runs(Runner runner) : run_(std::move(runner)) {}

    /// Call this while nothing runs.
    void start_batch() { ++batch_; }

    /// Runs the program of `source` once in a batch. A catalog makes do with an earlier run, if
    /// that wrote what the generator's record says. Throws what the run threw.
    std::shared_ptr<const Written> get(const Project& project, const Source& source,
                                       const std::string& language);

private:
    struct Run {
        unsigned batch = 0;
        std::shared_future<std::shared_ptr<const Written>> result;
    };

    static bool is_as_recorded(const Run& run, const Project& project, const Source& generator);

    Runner run_;
    unsigned batch_ = 1;
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Run> runs_; ///< By source and language.
};

} // namespace figrender::generator
