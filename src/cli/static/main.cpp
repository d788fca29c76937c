// figrender-check: `figrender check` as one static file, for a CI job that installs nothing.

#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace figrender;
    std::vector<const char*> arguments(argv, argv + argc);
    if (argc < 2 || std::string_view(argv[1]) != "check")
        arguments.insert(arguments.begin() + 1, "check");
    const auto parsed = parse_options(static_cast<int>(arguments.size()), arguments.data());
    if (const auto* options = std::get_if<Options>(&parsed))
        return run_command(run_check, *options);
    return *std::get_if<int>(&parsed);
}
