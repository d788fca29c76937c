#pragma once

#include "base/descriptor.hpp"
#include "base/host.hpp"

#include <chrono>
#include <vector>

namespace figrender {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::milliseconds time) {
    return std::chrono::steady_clock::now() + time;
}

struct Command {
    std::vector<std::string> arguments; ///< No shell is involved. The first is looked up on PATH.
    std::filesystem::path directory;    ///< Empty for the current one.
    std::optional<Environment> environment; ///< Nothing for the current one.
};

/// A child process behind pipes. It and all that it starts are killed when this object is
/// destroyed, or when this process dies, even by SIGKILL.
class Process {
public:
    enum class Event { output, ended, timed_out };

    /// Throws InputError if the program cannot be started.
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Queues bytes for standard input; `wait` delivers what does not fit at once.
    void send(std::string_view bytes);
    void close_input_when_sent();

    /// Waits until there is more standard output, or until there will be none.
    Event wait(Deadline deadline);

    /// Standard output so far. The caller erases what it has consumed.
    std::string& output() { return output_; }

    /// The end of standard error.
    const std::string& errors() const { return errors_; }

    /// The exit code, or 128 plus the signal; nothing while the process runs.
    std::optional<int> status();

    int id() const { return child_; }

private:
    void write_pending();
    void kill_group();

    int guard_ = 0;
    int child_ = 0;
    std::optional<int> status_;
    Descriptor lifeline_, input_pipe_, output_pipe_, error_pipe_;
    std::string pending_, output_, errors_;
    bool closing_input_ = false;
};

struct RunOptions {
    std::string_view input;
    std::chrono::milliseconds timeout = std::chrono::seconds(60);
    std::size_t output_limit = std::size_t{1} << 30;
};

struct RunResult {
    enum class Ending { exited, timed_out, too_much_output };

    Ending ending = Ending::exited;
    int status = -1;
    std::string output;
    std::string errors;

    bool succeeded() const { return ending == Ending::exited && status == 0; }
};

/// Gives a process its input and waits for its end.
RunResult finish(Process& process, const RunOptions& options);

/// Runs a command to its end. Throws InputError if it cannot be started.
RunResult run(const Command& command, const RunOptions& options = {});

} // namespace figrender
