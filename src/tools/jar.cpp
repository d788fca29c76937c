#include "base/strings.hpp"
#include "tools/folders.hpp"
#include "tools/install.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

namespace figrender::tools {
namespace {

std::vector<fs::path> usual_jars() {
    return {fs::path(environment_variable("HOME").value_or("/")) / ".local/lib/plantuml.jar",
            data_folder().value_or("/") / "plantuml.jar"};
}

/// Only Java can tell, which takes a tenth of a second, so the answer is kept.
std::string jar_version_of(const fs::path& jar) {
    const CacheFolder cache("jars", identity_of(jar));
    const fs::path kept = cache.path() / "version";
    if (const auto line = read_file(kept); line && line->ends_with('\n'))
        return std::string(trim(*line));
    const RunResult result =
        run(java_command(find_java(), {"-cp", class_path({resource_folder() / "bridge.jar", jar}),
                                       "figrender.JarVersion"}));
    if (!result.succeeded())
        throw SetupError({}, jar.string() + " is not a PlantUML jar", unusable_jar_hint());
    try {
        write_file(kept, result.output);
    } catch (const InputError&) {
        // Java will be asked again next time.
    }
    return std::string(trim(result.output));
}

} // namespace

const Tool& plantuml_jar() {
    static const Tool tool{
        .name = "plantuml",
        .title = "PlantUML",
        .pin_key = "version",
        .variable = "PLANTUML_JAR",
        .default_version = "1.2026.5",
        .oldest_version = "1.2026.5",
        .file = "plantuml.jar",
        .conda_file = "lib/plantuml.jar",
        .missing = "cannot find the PlantUML jar",
        .runs_on_java = true,
        .traces = {.command =
                       R"((?i)plantuml[^\s/]*\.jar|\bplantuml\s+-|PLANTUML_JAR|plantuml/plantuml)",
                   .version = R"(1\.20\d\d\.\d+)",
                   .stamp = R"(<\?plantuml |PlantUML version )"},
        .usual_places = usual_jars,
        .version_of = jar_version_of,
        .install = &Installer::install_jar};
    return tool;
}

} // namespace figrender::tools
