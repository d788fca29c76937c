#include "tools/tools.hpp"

#include "base/limits.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::tools {
namespace {

constexpr const char* java_advice =
    "install Java 11 or later (Debian: apt install default-jre-headless), or set JAVA_HOME";
constexpr const char* dot_advice =
    "install Graphviz (Debian: apt install graphviz) or set GRAPHVIZ_DOT; or do without it:\n"
    "[plantuml]\nlayout = \"smetana\"";

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

Command dot_command(const char* option) {
    Environment environment{{"LC_ALL", "C"}};
    for (const char* needed : {"PATH", "HOME", "LD_LIBRARY_PATH", "GVBINDIR"})
        if (const auto value = environment_variable(needed))
            environment[needed] = *value;
    return {{find_dot().string(), option}, {}, environment};
}

} // namespace

fs::path find_jar() {
    if (const auto named = environment_variable("PLANTUML_JAR")) {
        if (!is_file(*named))
            throw SetupError({}, "PLANTUML_JAR is " + *named + ", but there is no such file",
                             jar_advice(""));
        return resolve_links(*named);
    }
    for (const fs::path& jar :
         {fs::path(environment_variable("HOME").value_or("/")) / ".local/lib/plantuml.jar",
          data_folder().value_or("/") / "plantuml.jar"})
        if (is_file(jar))
            return resolve_links(jar);
    throw SetupError({}, "cannot find the PlantUML jar", jar_advice(""));
}

fs::path find_java() {
    if (const auto home = environment_variable("JAVA_HOME")) {
        if (!is_executable(fs::path(*home) / "bin/java"))
            throw SetupError({}, "JAVA_HOME is " + *home + ", but it has no bin/java", java_advice);
        return fs::absolute(*home) / "bin/java";
    }
    if (const auto java = find_on_path("java"))
        return *java;
    throw SetupError({}, "cannot find Java, which PlantUML needs", java_advice);
}

fs::path find_dot() {
    if (const auto named = environment_variable("GRAPHVIZ_DOT")) {
        if (!is_executable(*named))
            throw SetupError({}, "GRAPHVIZ_DOT is " + *named + ", but that is not a program",
                             dot_advice);
        return fs::absolute(*named);
    }
    if (const auto dot = find_on_path("dot"))
        return *dot;
    throw SetupError(
        {}, "cannot find Graphviz's dot, which lays out class, component and state diagrams",
        dot_advice);
}

std::string jar_advice(const std::string& version) {
    return fmt::format("figrender drives PlantUML 1.2026.5 and later. Point PLANTUML_JAR at such a "
                       "jar, or get one:\n{}",
                       shell_quote((resource_folder() / "get-plantuml.sh").string()) +
                           (version.empty() ? "" : ' ' + shell_quote(version)));
}

void check_pin(const std::string& key, const std::string& pinned, const std::string& found,
               const fs::path& program) {
    if (pinned.empty() || pinned == found)
        return;
    const bool is_jar = key == "version";
    throw SetupError(
        {std::string(config_file_name)},
        fmt::format("this project pins {} {}, but {} is {}", is_jar ? "PlantUML" : "Graphviz",
                    pinned, program.string(), found),
        fmt::format(
            "change `{}` under [plantuml] to move the project to {}, or use the pinned one.\n{}",
            key, found, is_jar ? jar_advice(pinned) : "GRAPHVIZ_DOT chooses the dot to run"));
}

std::string Graphviz::version() {
    const std::scoped_lock lock(mutex_);
    if (version_.empty()) {
        // "dot - graphviz version 2.43.0 (0)"
        const RunResult result = run(dot_command("-V"));
        const std::string banner = result.errors + result.output;
        const std::size_t at = banner.find("version ");
        if (!result.succeeded() || at == std::string::npos)
            throw SetupError({},
                             find_dot().string() + " does not answer as Graphviz's dot does: " +
                                 std::string(trim(banner)),
                             dot_advice);
        version_ = banner.substr(at + 8, banner.find_first_of(ascii_space, at + 8) - at - 8);
    }
    return version_;
}

std::optional<std::string> Graphviz::lay_out(const std::string& graph, Deadline deadline) {
    const auto remaining = std::chrono::duration_cast<std::chrono::milliseconds>(
        deadline - std::chrono::steady_clock::now());
    std::unique_lock lock(mutex_);
    auto dot = spare_ && !spare_->status() ? std::move(spare_)
                                           : std::make_unique<Process>(dot_command("-Tsvg"));
    dot->send(graph);
    dot->close_input_when_sent();
    spare_ = std::make_unique<Process>(dot_command("-Tsvg"));
    lock.unlock();
    RunResult result = finish(*dot, {.timeout = remaining, .output_limit = max_output_bytes});
    if (result.ending == RunResult::Ending::timed_out)
        return std::nullopt;
    // dot exits with 1 after troubles that it has worked around, and PlantUML relies on that.
    if (result.status > 1 || !contains(result.output, "</svg>"))
        throw InputError({},
                         fmt::format("Graphviz's dot failed on this diagram with status {}\n{}",
                                     result.status, trim(result.errors)),
                         "try it without `linetype ortho`, or with `!pragma layout smetana`");
    return std::move(result.output);
}

} // namespace figrender::tools
