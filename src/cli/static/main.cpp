// Loading the full program's libraries takes longer than `check` does. So this static program runs
// `check` itself, and hands any other command over. Named figrender-check, it is `check` alone, for
// a CI job that installs nothing.

#include "base/host.hpp"
#include "cli/commands.hpp"
#include "producers/kinds.hpp"

#include <unistd.h>

#include <cstring>

namespace figrender {
namespace {

bool asks_for_check(const std::vector<const char*>& arguments) {
    // A line that starts with other options is the full program's to read.
    const std::size_t command =
        arguments.size() > 1 && std::string_view(arguments[1]) == "-C" ? 3 : 1;
    return command < arguments.size() && std::string_view(arguments[command]) == "check";
}

int hand_over(char** argv) {
    const fs::path program = helper_program("figrender");
    ::execv(program.c_str(), argv);
    std::fprintf(stderr, "figrender: error: cannot start %s: %s\n  hint: install figrender again\n",
                 program.c_str(), std::strerror(errno));
    return exit_cannot_run;
}

} // namespace
} // namespace figrender

int main(int argc, char** argv) {
    using namespace figrender;
    std::vector<const char*> arguments(argv, argv + argc);
    if (!asks_for_check(arguments)) {
        if (executable_path().filename() == "figrender")
            return hand_over(argv);
        arguments.insert(arguments.begin() + 1, "check");
    }
    const auto parsed = parse_options(static_cast<int>(arguments.size()), arguments.data());
    if (const auto* options = std::get_if<Options>(&parsed))
        return run_command(run_check, *options, source_kinds_for_check());
    return *std::get_if<int>(&parsed);
}
