#pragma once

#include "base/file_system.hpp"
#include "base/process.hpp"
#include "producers/plantuml/protocol.hpp"

namespace figrender::plantuml {

class Jvm;

/// One running JVM, which takes one job at a time.
class Worker {
public:
    /// Returns at once; the JVM starts meanwhile.
    explicit Worker(const Jvm& jvm);
    explicit Worker(const Command& command) : process_(std::in_place, command) {}

    /// Waits for the worker's greeting if it has not come yet. Throws SetupError.
    void await_ready(const Jvm& jvm);

    const std::string& plantuml_version() const { return plantuml_version_; }
    bool is_alive() { return !process_->status(); }

    /// Whether it can take a job. One that began a job and did not end it cleanly never can.
    bool is_free() const { return is_free_; }
    void set_free(bool is_free) { is_free_ = is_free; }

    void send(const Message& message) { process_->send(encode(message)); }

    /// Nothing at the deadline. Throws WorkerFailure.
    std::optional<Message> receive(Deadline deadline);

    /// Lets the JVM exit by itself, and says whether it did so cleanly.
    bool finish();

private:
    std::optional<Process> process_;
    bool uses_archive_ = false;
    std::string plantuml_version_;
    bool is_free_ = true;
};

/// Starts a worker and asks it, which also shows that the jar can be driven. Throws SetupError.
std::string ask_version(const fs::path& jar);

} // namespace figrender::plantuml
