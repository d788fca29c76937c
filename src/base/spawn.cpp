// posix_spawn cannot change folder before glibc 2.29, nor close descriptors before 2.34, and the
// packages run on 2.28.

#include "base/spawn.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace figrender {
namespace {

/// All that the child needs, since it may not allocate.
struct Launch {
    const char* program;
    char* const* arguments;
    char* const* variables;
    const char* directory;
    std::array<int, 3> streams;
    pid_t group;
    int highest_descriptor;
    int error_pipe;
};

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(),
                           [](std::string& each) { return each.data(); });
    return pointers;
}

/// With room for those that other threads open meanwhile, which get the lowest free numbers.
int highest_descriptor() {
    int highest = 0;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", ignored))
        highest = std::max(highest, parse_integer(entry.path().filename().string()).value_or(0));
    return highest + 64;
}

[[noreturn]] void become_program(const Launch& launch) {
    // Libraries open descriptors without close-on-exec: the preview server's connections, for one.
    for (int descriptor = 3; descriptor <= launch.highest_descriptor; ++descriptor)
        ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    for (int target = 0; const int stream : launch.streams) {
        ::dup2(stream, target);
        ::fcntl(target++, F_SETFD, 0);
    }
    for (int signal = 1; signal < NSIG; ++signal)
        std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    if (::setpgid(0, launch.group) == 0 && ::chdir(launch.directory) == 0 &&
        ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0)
        ::execve(launch.program, launch.arguments, launch.variables);
    const int error = errno;
    ::_exit(::write(launch.error_pipe, &error, sizeof error) < 0 ? 126 : 127);
}

pid_t start_child(const Launch& launch) {
#ifdef __APPLE__
    const pid_t id = ::fork();
#else
    // fork would copy the page tables, at each of the hundreds of times that dot is started.
    const pid_t id = ::vfork();
#endif
    if (id == 0)
        become_program(launch);
    return id;
}

InputError cannot_run(const std::string& name, int error) {
    return {{}, "cannot run '" + name + "': " + std::generic_category().message(error)};
}

} // namespace

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0)
        throw SetupError({}, "cannot make a pipe: " + std::generic_category().message(errno));
    for (const int end : ends)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams, pid_t group) {
    const std::string& name = command.arguments.front();
    const auto program = contains(name, "/") ? name : find_on_path(name);
    if (!program)
        throw cannot_run(name, ENOENT);
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> variables;
    for (const auto& [variable, value] :
         command.environment ? *command.environment : current_environment())
        variables.push_back(variable + '=' + value);
    const std::vector<char*> argument_list = null_terminated(arguments);
    const std::vector<char*> variable_list = null_terminated(variables);
    Pipe errors = make_pipe();
    const Launch launch{.program = program->c_str(),
                        .arguments = argument_list.data(),
                        .variables = variable_list.data(),
                        .directory = command.directory.empty() ? "." : command.directory.c_str(),
                        .streams = streams,
                        .group = group,
                        .highest_descriptor = highest_descriptor(),
                        .error_pipe = errors.write.get()};

    // The child shares our memory at first, so none of our signal handlers may run in it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t id = start_child(launch);
    int error = errno;
    errors.write.close();
    const bool has_started = id > 0 && ::read(errors.read.get(), &error, sizeof error) == 0;
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);

    if (has_started)
        return id;
    if (id > 0)
        reap(id);
    throw cannot_run(name, error);
}

void reap(pid_t id) {
    while (::waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace figrender
