#include "producers/generator/program.hpp"

#include "base/limits.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::generator {
namespace {

Location place_of(const GeneratorConfig& generator) {
    return {std::string(config_file_name), generator.line};
}

Environment fixed_environment() {
    Environment environment = current_environment();
    std::erase_if(environment, [](const auto& variable) {
        return variable.first.starts_with("LC_") || variable.first == "LANGUAGE";
    });
    // Python's byte-code caches would turn up among the inputs of a glob.
    Environment fixed{
        {"LC_ALL", utf8_locale_name},    {"LANG", utf8_locale_name}, {"TZ", "UTC"},
        {"PYTHONHASHSEED", "0"},         {"PYTHONUTF8", "1"},        {"PYTHONIOENCODING", "utf-8"},
        {"PYTHONDONTWRITEBYTECODE", "1"}};
    fixed.merge(environment);
    return fixed;
}

} // namespace

std::string run_program(const GeneratorConfig& generator, const std::string& language,
                        const fs::path& root) {
    const TemporaryFolder folder;
    // Named .svg because some libraries choose their format by the extension.
    const fs::path out = folder.path() / "figure.svg";
    Command command{{}, root, fixed_environment()};
    bool writes_file = false;
    for (const std::string& argument : generator.command) {
        writes_file |= contains(argument, "{out}");
        command.arguments.push_back(
            replace_all(replace_all(argument, "{lang}", language), "{out}", out.string()));
    }

    RunResult result;
    const auto fail = [&](const std::string& problem, const std::string& hint) {
        return InputError(place_of(generator),
                          fmt::format("the generator '{}' {} for {}\n{}", generator.name, problem,
                                      language, repair_utf8(last_lines(result.errors, 30))),
                          hint);
    };
    try {
        result = run(command, {.timeout = std::chrono::seconds(generator.timeout),
                               .output_limit = max_output_bytes});
    } catch (const InputError& error) {
        throw InputError(
            place_of(generator), error.what(),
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
