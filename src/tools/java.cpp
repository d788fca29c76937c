#include "tools/java.hpp"

#include "base/strings.hpp"
#include "project/toolchain.hpp"
#include "tools/folders.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

namespace figrender::tools {

fs::path find_java() {
    if (const auto home = environment_variable("JAVA_HOME")) {
        if (!is_executable(fs::path(*home) / "bin/java"))
            throw SetupError({}, "JAVA_HOME is " + *home + ", but it has no bin/java", java_hint());
        return fs::absolute(*home) / "bin/java";
    }
    // `setup` installs one only if PATH's is missing or too old, so its own comes before that.
    for (const fs::path& folder : {bundled_tools(), installed_tools().value_or(bundled_tools())})
        if (const auto found = versions_in(folder, "java", "bin/java"); !found.empty())
            return found.front();
    if (const auto java = find_on_path("java"))
        return *java;
    throw SetupError({}, "cannot find Java, which PlantUML needs", java_hint());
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
    return setup_hint("JAVA_HOME", fmt::format("install Java {} or later", oldest_java));
}

Command java_command(const fs::path& java, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {java.string(), "-XX:-UsePerfData"});
    Environment environment = inherited_variables({"PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH"});
    environment["LC_ALL"] = utf8_locale_name;
    return {std::move(arguments), "/", std::move(environment)};
}

} // namespace figrender::tools
