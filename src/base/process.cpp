#include "base/process.hpp"

#include "base/diagnostic.hpp"
#include "base/spawn.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>

namespace figrender {
namespace {

constexpr std::size_t kept_error_bytes = 16 * 1024;

Descriptor non_blocking(Descriptor descriptor) {
    ::fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
    return descriptor;
}

/// Appends what can be read without waiting, and closes `pipe` at its end.
bool read_available(Descriptor& pipe, std::string& into) {
    if (!pipe)
        return false;
    std::array<char, 65536> buffer;
    const ssize_t count = ::read(pipe.get(), buffer.data(), buffer.size());
    if (count > 0)
        into.append(buffer.data(), static_cast<std::size_t>(count));
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        pipe.close();
    return count > 0;
}

} // namespace

Process::Process(const Command& command) {
    // Between pipe() and FD_CLOEXEC, another thread's child could inherit the pipe.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    std::signal(SIGPIPE, SIG_IGN);

    // The guard leads the child's process group and kills it once the lifeline closes, which the
    // kernel does however we die. Unlike PR_SET_PDEATHSIG this reaches grandchildren, on any Unix.
    Pipe lifeline = make_pipe();
    Pipe input = make_pipe();
    Pipe output = make_pipe();
    Pipe errors = make_pipe();
    const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
    guard_ = spawn({{"/bin/sh", "-c", "read _; kill -s KILL 0"}, "/", Environment{}},
                   {lifeline.read.get(), nowhere.get(), nowhere.get()}, 0);
    try {
        child_ = spawn(command, {input.read.get(), output.write.get(), errors.write.get()}, guard_);
    } catch (const InputError&) {
        kill_group();
        throw;
    }
    lifeline_ = std::move(lifeline.write);
    input_pipe_ = non_blocking(std::move(input.write));
    output_pipe_ = non_blocking(std::move(output.read));
    error_pipe_ = non_blocking(std::move(errors.read));
}

Process::~Process() {
    kill_group();
}

void Process::kill_group() {
    ::kill(-guard_, SIGKILL);
    if (child_ != 0 && !status_) {
        ::kill(child_, SIGKILL); // It may have left the group.
        reap(child_);
    }
    reap(guard_);
}

void Process::send(std::string_view bytes) {
    pending_ += bytes;
    write_pending();
}

void Process::close_input_when_sent() {
    closing_input_ = true;
    write_pending();
}

void Process::write_pending() {
    if (!pending_.empty()) {
        const ssize_t count = ::write(input_pipe_.get(), pending_.data(), pending_.size());
        if (count >= 0)
            pending_.erase(0, static_cast<std::size_t>(count));
        else if (errno != EAGAIN && errno != EINTR)
            pending_.clear(); // Nobody reads; `wait` will report the end.
    }
    if (pending_.empty() && closing_input_)
        input_pipe_.close();
}

Process::Event Process::wait(Deadline deadline) {
    while (std::chrono::steady_clock::now() < deadline) {
        // A grandchild can hold the pipes open, so their closing is not the only sign of the end.
        const bool exited = status().has_value();
        const int patience_ms = exited ? 0 : output_pipe_ ? 50 : 1;
        std::array<pollfd, 3> watched{{{pending_.empty() ? -1 : input_pipe_.get(), POLLOUT, 0},
                                       {output_pipe_.get(), POLLIN, 0},
                                       {error_pipe_.get(), POLLIN, 0}}};
        ::poll(watched.data(), watched.size(), patience_ms);
        write_pending();
        if (watched[2].revents != 0 && read_available(error_pipe_, errors_) &&
            errors_.size() > kept_error_bytes)
            errors_.erase(0, errors_.size() - kept_error_bytes);
        if (read_available(output_pipe_, output_))
            return Event::output;
        if (exited)
            return Event::ended;
    }
    return Event::timed_out;
}

std::optional<int> Process::status() {
    if (int raw = 0; !status_ && ::waitpid(child_, &raw, WNOHANG) == child_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

RunResult run(const Command& command, const RunOptions& options) {
    Process process(command);
    return finish(process, options);
}

RunResult finish(Process& process, const RunOptions& options) {
    process.send(options.input);
    process.close_input_when_sent();
    const Deadline deadline = deadline_in(options.timeout);
    Process::Event event = Process::Event::output;
    while (event == Process::Event::output && process.output().size() <= options.output_limit)
        event = process.wait(deadline);

    RunResult result{.output = std::move(process.output()), .errors = process.errors()};
    if (event == Process::Event::ended)
        result.status = *process.status();
    else
        result.ending = event == Process::Event::timed_out ? RunResult::Ending::timed_out
                                                           : RunResult::Ending::too_much_output;
    return result;
}

} // namespace figrender
