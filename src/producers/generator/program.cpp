#include "producers/generator/program.hpp"

#include "base/limits.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/generator/stanza.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::generator {
namespace {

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

class ProgramRun {
public:
    ProgramRun(const Project& project, const Source& source, const std::string& language)
        : project_(project), source_(source), language_(language),
          generator_(stanza_of(project.config, source)) {}

    Written get() && {
        execute();
        if (generator_.uses("{out_dir}"))
            return read_folder();
        if (generator_.uses("{out}"))
            return {{"", text_of(read(out_),
                                 "it must write SVG or a JSON spec to the path given as {out}")}};
        return {
            {"",
             text_of(
                 result_.output,
                 "it must print SVG or a JSON spec, or take {out} in `command` and write there")}};
    }

private:
    Command command() const {
        // A file's name must not pass for an option.
        const std::string in = (source_.path.starts_with('-') ? "./" : "") + source_.path;
        std::map<std::string, std::string> values{{"{lang}", language_},
                                                  {"{out}", out_},
                                                  {"{out_dir}", folder_.path()},
                                                  {"${out_dir}", "${out_dir}"}};
        if (!in.empty())
            values["{in}"] = in;
        Command command{{}, project_.root(), fixed_environment()};
        for (const std::string& word : generator_.command)
            command.arguments.push_back(fill_in(word, values));
        return command;
    }

    void execute() {
        try {
            result_ = run(command(), {.timeout = std::chrono::seconds(generator_.timeout),
                                      .output_limit = max_output_bytes});
        } catch (const InputError& error) {
            throw InputError({std::string(config_file_name), generator_.line}, error.what(),
                             "install it or correct `command`: there is no shell, so each word is "
                             "its own string");
        }
        if (result_.ending == RunResult::Ending::timed_out)
            throw failure("did not finish within " +
                              count_of(static_cast<std::size_t>(generator_.timeout), "second"),
                          "raise `timeout` in its stanza");
        if (result_.ending == RunResult::Ending::too_much_output)
            throw too_much();
        if (result_.status != 0)
            throw failure(fmt::format("exited with status {}", result_.status), "");
    }

    Written read_folder() const {
        Written written;
        for (const std::string& file : FileTree(folder_.path()).list(".")) {
            if (!file.ends_with(".svg") || has_private_name(file))
                continue;
            if (find_invalid_utf8(file))
                throw failure("wrote a file whose name is not UTF-8",
                              "rename " + repair_utf8(file));
            written[fs::path(file).replace_extension()] =
                text_of(read(folder_.path() / file), file + " is empty");
        }
        if (written.empty())
            throw failure("wrote nothing",
                          "it must write its SVGs into the folder given as {out_dir}");
        return written;
    }

    std::string read(const fs::path& file) const {
        if (disk()->size(file) > max_output_bytes)
            throw too_much();
        return read_file(file).value_or("");
    }

    std::string text_of(const std::string& bytes, const std::string& hint_if_empty) const {
        if (trim(bytes).empty())
            throw failure("wrote nothing", hint_if_empty);
        return decode_unicode(bytes, fmt::format("{} ({})", source_.id, language_),
                              "have it write UTF-8");
    }

    InputError too_much() const {
        return failure(fmt::format("wrote more than the limit of {} MiB", max_output_bytes >> 20),
                       "");
    }

    InputError failure(const std::string& problem, const std::string& hint) const {
        return {location_of(source_),
                fmt::format("the generator '{}' {} for {}\n{}", generator_.name, problem, language_,
                            repair_utf8(last_lines(result_.errors, 30))),
                hint};
    }

    const Project& project_;
    const Source& source_;
    const std::string& language_;
    const GeneratorConfig& generator_;
    TemporaryFolder folder_;

    /// Named .svg because some libraries choose their format by the extension.
    fs::path out_ = folder_.path() / "figure.svg";
    RunResult result_;
};

} // namespace

Written run_program(const Project& project, const Source& source, const std::string& language) {
    return ProgramRun(project, source, language).get();
}

} // namespace figrender::generator
