#include "generator/generator.hpp"

#include "base/process.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/drawing.hpp"
#include "project/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace figrender::generator {
namespace {

Location stanza_of(const GeneratorConfig& generator) {
    return {std::string(config_file_name), generator.line};
}

/// An interpreter in `.venv/` or behind a link is part of the machine: CI's checkout will lack it.
bool belongs_to_project(const Project& project, const GeneratorConfig& generator,
                        const std::string& path) {
    const bool is_hidden_interpreter =
        contains('/' + path, "/.") &&
        fs::path(path).parent_path().filename().string().ends_with("bin") &&
        generator.command.front().ends_with(path);
    return !is_hidden_interpreter && is_within(resolve_links(project.root / path), project.root);
}

Environment fixed_environment() {
    Environment environment = current_environment();
    std::erase_if(environment, [](const auto& variable) {
        return variable.first.starts_with("LC_") || variable.first == "LANGUAGE";
    });
    // Python's byte-code caches would turn up among the inputs of a glob.
    Environment fixed{
        {"LC_ALL", "C.UTF-8"},           {"LANG", "C.UTF-8"}, {"TZ", "UTC"},
        {"PYTHONHASHSEED", "0"},         {"PYTHONUTF8", "1"}, {"PYTHONIOENCODING", "utf-8"},
        {"PYTHONDONTWRITEBYTECODE", "1"}};
    fixed.merge(environment);
    return fixed;
}

std::string last_lines(std::string_view text) {
    constexpr std::size_t most = 30;
    const auto lines = split(trim(text), '\n');
    return repair_utf8(
        join({lines.end() - static_cast<std::ptrdiff_t>(std::min(most, lines.size())), lines.end()},
             "\n"));
}

} // namespace

Diagnostics read_inputs(const GeneratorConfig& generator, InputReader& reader) {
    const Project& project = reader.project();
    for (const std::string& path : paths_in_command(generator, project.config.languages)) {
        std::error_code error;
        const bool looks_like_file =
            fs::path(path).has_extension() && path.find_first_of(" \n;()") == std::string::npos;
        if ((looks_like_file || fs::is_regular_file(project.root / path, error)) &&
            belongs_to_project(project, generator, path))
            reader.read(path);
    }
    Diagnostics warnings;
    for (const std::string& glob : generator.inputs) {
        const auto paths = reader.match(glob);
        for (const std::string& path : paths)
            reader.read(path);
        if (paths.empty())
            warnings.push_back({Severity::warning, stanza_of(generator),
                                "the input " + quote_string(glob) + " matches no file",
                                "globs start at the project root"});
    }
    const auto& files = reader.inputs().files;
    if (generator.inputs.empty() && std::all_of(files.begin(), files.end(), [](const auto& file) {
            return file.second == absent_input;
        }))
        warnings.push_back({Severity::warning, stanza_of(generator),
                            "the generator '" + generator.name +
                                "' has no known input, so no edit can make it stale",
                            "list its files under `inputs`"});
    return warnings;
}

std::string run_for(const GeneratorConfig& generator, const std::string& language,
                    const Project& project) {
    const TemporaryFolder folder;
    // Named .svg because some libraries choose their format by the extension.
    const fs::path out = folder.path() / "figure.svg";
    Command command{{}, project.root, fixed_environment()};
    bool writes_file = false;
    for (const std::string& argument : generator.command) {
        writes_file |= contains(argument, "{out}");
        command.arguments.push_back(
            replace_all(replace_all(argument, "{lang}", language), "{out}", out.string()));
    }

    RunResult result;
    const auto fail = [&](const std::string& problem, const std::string& hint) {
        return InputError(stanza_of(generator),
                          fmt::format("the generator '{}' {} for {}\n{}", generator.name, problem,
                                      language, last_lines(result.errors)),
                          hint);
    };
    try {
        result = run(command, {.timeout = std::chrono::seconds(generator.timeout),
                               .output_limit = max_output_bytes});
    } catch (const InputError& error) {
        throw InputError(
            stanza_of(generator), error.what(),
            "install it or correct `command`: there is no shell, so each word is its own string");
    }
    std::error_code absent;
    if (result.ending == RunResult::Ending::timed_out)
        throw fail("did not finish within " +
                       count_of(static_cast<std::size_t>(generator.timeout), "second"),
                   "raise `timeout` in its stanza");
    if (result.ending == RunResult::Ending::too_much_output ||
        (fs::file_size(out, absent) > max_output_bytes && !absent))
        throw fail(fmt::format("wrote more than the limit of {} MiB", max_output_bytes >> 20), "");
    if (result.status != 0)
        throw fail(fmt::format("exited with status {}", result.status), "");

    const std::string bytes = writes_file ? read_file(out).value_or("") : std::move(result.output);
    if (trim(bytes).empty())
        throw fail(
            "wrote nothing",
            writes_file
                ? "it must write SVG or a JSON spec to the path given as {out}"
                : "it must print SVG or a JSON spec, or take {out} in `command` and write there");
    return decode_unicode(bytes, fmt::format("generator:{} ({})", generator.name, language),
                          "have it write UTF-8");
}

} // namespace figrender::generator
