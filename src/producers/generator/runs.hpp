#pragma once

#include "producers/generator/program.hpp"
#include "project/inputs.hpp"

#include <future>

namespace figrender::generator {

using Runner = std::function<Written(const Project&, const Source&, const std::string& language)>;

/// The last run of each generator, which its figures and all their translations share. Thread-safe.
class Runs {
public:
    explicit Runs(Runner runner) : run_(std::move(runner)) {}

    /// Runs the program, unless it has run with this command and these `inputs`. Throws what that
    /// run threw.
    std::shared_ptr<const Written> get(const Project& project, const Source& source,
                                       const std::string& language, const Inputs& inputs);

    /// The cause of a failure may be no input, such as a tool that was not installed. Call this
    /// while nothing runs.
    void forget_failures();

private:
    struct Run {
        std::vector<std::string> command;
        Inputs inputs;
        std::shared_future<std::shared_ptr<const Written>> result;
    };

    Runner run_;
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Run> runs_; ///< By source and language.
};

} // namespace figrender::generator
