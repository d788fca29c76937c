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

void Worker::await_ready(const Jvm& jvm) {
    if (!plantuml_version_.empty())
        return;
    try {
        const auto greeting = receive(deadline_in(patience));
        if (!greeting)
            throw WorkerFailure("it did not answer");
        if (greeting->front() != "ready")
            jvm.reject_jar(field(*greeting, 1));
        plantuml_version_ = field(*greeting, 1);
    } catch (const WorkerFailure& failure) {
        throw SetupError({}, std::string("Java failed to start PlantUML: ") + failure.what(),
                         tools::java_hint());
    }
}

std::optional<Message> Worker::receive(Deadline deadline) {
    while (true) {
        if (auto message = take_message(process_.output()))
            return message;
        const Process::Event event = process_.wait(deadline);
        if (event == Process::Event::timed_out)
            return std::nullopt;
        if (event == Process::Event::ended)
            throw WorkerFailure(fmt::format("it ended with status {}\n{}", *process_.status(),
                                            trim(process_.errors()).substr(0, 1000)));
    }
}

bool Worker::finish() {
    process_.close_input_when_sent();
    const Deadline deadline = deadline_in(patience);
    while (process_.wait(deadline) == Process::Event::output) {
    }
    return process_.status() == 0;
}

} // namespace figrender::plantuml
