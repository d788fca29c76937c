#include "producers/generator/inputs.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender::generator {
namespace {

/// An interpreter in `.venv/` or behind a link is part of the machine: CI's checkout will lack it.
bool belongs_to_project(const Project& project, const GeneratorConfig& generator,
                        const std::string& path) {
    const bool is_hidden_interpreter =
        contains('/' + path, "/.") &&
        fs::path(path).parent_path().filename().string().ends_with("bin") &&
        generator.command.front().ends_with(path);
    return !is_hidden_interpreter && project.files.contains(path);
}

} // namespace

Diagnostics read_inputs(const Task& task) {
    const Project& project = task.project;
    const GeneratorConfig& generator = *task.source.generator;
    InputReader& reader = task.reader;
    for (const std::string& path : paths_in_command(generator, project.config.languages)) {
        const bool looks_like_file =
            fs::path(path).has_extension() && path.find_first_of(" \n;()") == std::string::npos;
        if ((looks_like_file || project.files.is_file(path)) &&
            belongs_to_project(project, generator, path))
            reader.read(path);
    }
    Diagnostics warnings;
    for (const std::string& glob : generator.inputs) {
        const auto paths = reader.match(glob);
        for (const std::string& path : paths)
            reader.read(path);
        if (paths.empty())
            warnings.push_back({Severity::warning, location_of(task.source),
                                "the input " + quote_string(glob) + " matches no file",
                                "globs start at the project root"});
    }
    const auto& files = reader.inputs().files;
    if (generator.inputs.empty() && std::all_of(files.begin(), files.end(), [](const auto& file) {
            return file.second == absent_input;
        }))
        warnings.push_back({Severity::warning, location_of(task.source),
                            "the generator '" + generator.name +
                                "' has no known input, so no edit can make it stale",
                            "list its files under `inputs`"});
    return warnings;
}

} // namespace figrender::generator
