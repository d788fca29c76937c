#pragma once

#include "tools/dot.hpp"
#include "tools/tool.hpp"

#include <mutex>

namespace figrender::tools {

/// The dot that a project wants, chosen when it is first needed. Thread-safe.
class Graphviz {
public:
    void want(const Wish& wish);

    /// Such as "2.43.0", whether or not it satisfies the pin. Throws SetupError.
    std::string version();

    /// Runs dot on a graph. Throws SetupError if dot is not the pinned one.
    RunResult lay_out(const std::string& graph, Deadline deadline);

    /// See Dot. Throws SetupError, also if dot is not the pinned one.
    Command measuring_command();

private:
    Dot& chosen();

    std::mutex mutex_;
    Wish wish_;
    std::optional<Dot> dot_;
    std::unique_ptr<Process> spare_; ///< Starting dot takes longer than most layouts.
};

} // namespace figrender::tools
