#include "producers/generator/runs.hpp"

#include "base/hash.hpp"
#include "lock/record.hpp"

namespace figrender::generator {

std::shared_ptr<const Written> Runs::get(const Project& project, const Source& source,
                                         const std::string& language) {
    const Source& generator = source.root();
    std::packaged_task<std::shared_ptr<const Written>()> task;
    std::unique_lock lock(mutex_);
    Run& run = runs_[{generator.id, language}];
    if (run.batch != batch_ && !(source.original && is_as_recorded(run, project, generator))) {
        task = decltype(task)(
            [&] { return std::make_shared<const Written>(run_(project, generator, language)); });
        run.result = task.get_future();
    }
    run.batch = batch_;
    const auto result = run.result;
    lock.unlock();
    if (task.valid())
        task();
    return result.get();
}

bool Runs::is_as_recorded(const Run& run, const Project& project, const Source& generator) try {
    if (!run.result.valid())
        return false;
    Hashes figures;
    for (const auto& [figure, text] : *run.result.get())
        figures[figure] = content_hash(text);
    const auto record = read_record(project.files, generator.record);
    return record && record->figures == figures;
} catch (const InputError&) {
    return false; // That run failed.
}

} // namespace figrender::generator
