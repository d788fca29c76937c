#include "tools/java.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "project/toolchain.hpp"
#include "tools/folders.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

namespace figrender::tools {
namespace {

/// It comes before JAVA_HOME, which most machines set for other programs, often to Java 8.
std::optional<fs::path> own_java() {
    if (const auto found = versions_in(bundled_tools(), "java", "bin/java"); !found.empty())
        return found.front();
    if (const auto environment = own_conda_environment();
        environment && is_executable(*environment / "bin/java"))
        return *environment / "bin/java";
    return std::nullopt;
}

/// With its links resolved, as Java will see it. Throws SetupError if Java would misread that.
std::string path_for_java(const fs::path& file) {
    const fs::path path = resolve_links(file);
    if (const auto reason = why_java_cannot_use(path))
        throw SetupError({}, fmt::format("Java cannot use {}, because {}", path.string(), *reason),
                         "rename or move that folder");
    return path.string();
}

} // namespace

fs::path find_java() {
    if (const auto java = own_java())
        return *java;
    if (const auto home = environment_variable("JAVA_HOME")) {
        if (!is_executable(fs::path(*home) / "bin/java"))
            throw SetupError({}, "JAVA_HOME is " + *home + ", but it has no bin/java", java_hint());
        return fs::absolute(*home) / "bin/java";
    }
    // `setup` installs one only if PATH's is missing or too old, so its own comes before that.
    if (const auto folder = installed_tools())
        if (const auto found = versions_in(*folder, "java", "bin/java"); !found.empty())
            return found.front();
    if (const auto java = find_on_path("java"))
        return *java;
    throw SetupError({}, "cannot find Java, which PlantUML and formulas need", java_hint());
}

bool can_set_up_java() {
    return !own_java() && !environment_variable("JAVA_HOME") &&
           !why_java_cannot_use(resource_folder());
}

std::string java_version_of(const fs::path& java) try {
    // openjdk version "17.0.15" 2025-04-15
    const RunResult result = run(java_command(java, {"-version"}));
    const auto pieces = split(result.errors, '"');
    if (!result.succeeded() || pieces.size() < 3)
        throw InputError(
            {}, fmt::format("{} failed to start:\n{}", java.string(), trim(result.errors)));
    if (is_older(pieces[1], std::to_string(oldest_java)))
        throw InputError({},
                         fmt::format("{} is Java {}, which is too old", java.string(), pieces[1]));
    return std::string(pieces[1]);
} catch (const InputError& error) {
    throw SetupError({}, error.what(), java_hint());
}

std::string java_hint() {
    if (own_java())
        return "install figrender again";
    return setup_hint("JAVA_HOME", fmt::format("install Java {} or later", oldest_java));
}

std::string class_path(const std::vector<fs::path>& jars) {
    const fs::path own = resolve_links(resource_folder());
    const auto entry = [&](const fs::path& jar) {
        const fs::path path = path_for_java(jar);
        return (is_within(path, own) ? path.lexically_relative(own) : path).string();
    };
    return join(transformed(jars, entry), ":");
}

Command java_command(const fs::path& java, std::vector<std::string> arguments) {
    for (const fs::path& needed : {java, resource_folder() / "bridge.jar"})
        path_for_java(needed);
    // It leaves no file behind, even if it crashes.
    arguments.insert(arguments.begin(),
                     {java.string(), "-XX:-UsePerfData", "-XX:+SuppressFatalErrorMessage",
                      "-XX:-CreateCoredumpOnCrash"});
    Environment environment = inherited_variables({"PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH"});
    environment["LC_ALL"] = utf8_locale_name;
    return {std::move(arguments), resource_folder(), std::move(environment)};
}

} // namespace figrender::tools
