#include "producers/plantuml/worker.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/jvm.hpp"
#include "tools/java.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

constexpr std::chrono::seconds patience{120};

} // namespace

Worker::Worker(const Jvm& jvm)
    : process_(std::in_place, jvm.worker_command()), uses_archive_(jvm.has_archive()) {}

void Worker::await_ready(const Jvm& jvm) try {
    if (!plantuml_version_.empty())
        return;
    const auto greeting = receive(deadline_in(patience));
    if (!greeting)
        throw WorkerFailure("it did not answer");
    if (greeting->front() != "ready")
        jvm.reject_jar(field(*greeting, 1));
    plantuml_version_ = field(*greeting, 1);
} catch (const WorkerFailure& failure) {
    if (!std::exchange(uses_archive_, false))
        throw SetupError({}, std::string("Java failed to start PlantUML: ") + failure.what(),
                         tools::java_hint());
    // A damaged archive crashes the JVM.
    jvm.discard_archive();
    process_.emplace(jvm.command_without_archive());
    await_ready(jvm);
}

std::optional<Message> Worker::receive(Deadline deadline) {
    while (true) {
        if (auto message = take_message(process_->output()))
            return message;
        const Process::Event event = process_->wait(deadline);
        if (event == Process::Event::timed_out)
            return std::nullopt;
        if (event == Process::Event::ended)
            throw WorkerFailure(fmt::format("it ended with status {}\n{}", *process_->status(),
                                            trim(process_->errors()).substr(0, 1000)));
    }
}

bool Worker::finish() {
    process_->close_input_when_sent();
    const Deadline deadline = deadline_in(patience);
    while (process_->wait(deadline) == Process::Event::output) {
    }
    return process_->status() == 0;
}

std::string ask_version(const fs::path& jar) {
    const Jvm jvm(jar);
    Worker worker(jvm);
    worker.await_ready(jvm);
    return worker.plantuml_version();
}

} // namespace figrender::plantuml
