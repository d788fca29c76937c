#pragma once

// The programs that PlantUML figures need. Each function throws a SetupError that says how to get
// what is missing.

#include "base/file.hpp"
#include "base/process.hpp"
#include "project/config.hpp"

#include <memory>
#include <mutex>

namespace figrender::tools {

fs::path find_jar();
fs::path find_java();
fs::path find_dot();

/// How to get a jar that figrender can drive; `version` may be empty.
std::string jar_advice(const std::string& version);

/// Throws SetupError if `pinned` is set and is not `found`.
void check_pin(const std::string& key, const std::string& pinned, const std::string& found,
               const fs::path& program);

/// Graphviz's dot, looked for on first use. Thread-safe.
class Graphviz {
public:
    /// Such as "2.43.0".
    std::string version();

    /// Runs dot on a graph. Throws InputError if it fails, and returns nothing at the deadline.
    std::optional<std::string> lay_out(const std::string& graph, Deadline deadline);

private:
    std::mutex mutex_;
    std::string version_;
    std::unique_ptr<Process>
        spare_; ///< Starting dot takes longer than most layouts, so one waits ready.
};

} // namespace figrender::tools
