#pragma once

#include "producers/include_graph.hpp"
#include "producers/producer.hpp"

#include <mutex>

namespace figrender::plantuml {

/// A file with no @start line is a fragment, but one that draws and that nothing includes is a
/// diagram whose author left the line out. Thread-safe.
class ForgottenStartCheck {
public:
    /// Throws InputError for such a diagram. For a fragment that draws, a file that includes it
    /// becomes an input, so that `check` notices when the last one stops.
    void run(const Task& task, const std::string& text);

    /// Forgets what includes what, which is worked out once for a batch of tasks.
    void reset();

private:
    void read_project(const Task& task);
    bool record_includer(const Task& task) const;

    std::mutex mutex_;
    std::optional<IncludeGraph> graph_;
    std::set<std::string> listed_; ///< The files that the graph starts from.
};

} // namespace figrender::plantuml
