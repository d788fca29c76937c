#include "cli/commands.hpp"
#include "producers/kinds.hpp"

int main(int argc, char** argv) try {
    using namespace figrender;
    const std::map<std::string, int (*)(const Options&, Reporter&)> commands{
        {"build", run_build},   {"check", run_check},        {"verify", run_verify},
        {"doctor", run_doctor}, {"watch", run_watch},        {"init", run_init},
        {"lint", run_lint},     {"diff", run_diff},          {"export", run_export},
        {"setup", run_setup},   {"translate", run_translate}};
    const auto parsed = parse_options(argc, argv);
    if (const auto* options = std::get_if<Options>(&parsed))
        return run_command(commands.at(options->command), *options, source_kinds());
    return std::get<int>(parsed);
} catch (const std::exception& error) {
    std::fprintf(stderr, "figrender: error: %s\n", error.what());
    return figrender::exit_cannot_run;
}
