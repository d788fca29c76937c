#include "producers/generator/runs.hpp"

#include "producers/generator/stanza.hpp"

namespace figrender::generator {

std::shared_ptr<const Written> Runs::get(const Project& project, const Source& source,
                                         const std::string& language, const Inputs& inputs) {
    const std::vector<std::string>& command = stanza_of(project.config, source).command;
    std::packaged_task<std::shared_ptr<const Written>()> task;
    std::unique_lock lock(mutex_);
    Run& run = runs_[{source.id, language}];
    if (run.command != command || run.inputs != inputs) {
        task = decltype(task)(
            [&] { return std::make_shared<const Written>(run_(project, source, language)); });
        run = {command, inputs, task.get_future()};
    }
    const auto result = run.result;
    lock.unlock();
    if (task.valid())
        task();
    return result.get();
}

void Runs::forget_failures() {
    std::erase_if(runs_, [](const auto& run) {
        try {
            run.second.result.get();
            return false;
        } catch (const std::exception&) {
            return true;
        }
    });
}

} // namespace figrender::generator
