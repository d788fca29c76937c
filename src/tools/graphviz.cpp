#include "tools/graphviz.hpp"

#include "base/limits.hpp"

namespace figrender::tools {

void Graphviz::want(const Wish& wish) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(wish_, wish) == wish)
        return;
    spare_.reset();
    dot_.reset();
}

std::string Graphviz::version() {
    const std::scoped_lock lock(mutex_);
    return chosen().version();
}

RunResult Graphviz::lay_out(const std::string& graph, Deadline deadline) {
    std::unique_lock lock(mutex_);
    const Dot& dot = chosen();
    check_pin(graphviz_dot(), wish_, dot.program(), dot.version());
    const auto process = spare_ && !spare_->status()
                             ? std::move(spare_)
                             : std::make_unique<Process>(dot.layout_command());
    process->send(graph);
    process->close_input_when_sent();
    spare_ = std::make_unique<Process>(dot.layout_command());
    lock.unlock();
    const auto remaining = std::chrono::duration_cast<std::chrono::milliseconds>(
        deadline - std::chrono::steady_clock::now());
    return finish(*process, {.timeout = remaining, .output_limit = max_output_bytes});
}

Command Graphviz::measuring_command() {
    const std::scoped_lock lock(mutex_);
    check_pin(graphviz_dot(), wish_, chosen().program(), chosen().version());
    return chosen().measuring_command();
}

Dot& Graphviz::chosen() {
    if (!dot_)
        dot_.emplace(choose(graphviz_dot(), wish_));
    return *dot_;
}

} // namespace figrender::tools
