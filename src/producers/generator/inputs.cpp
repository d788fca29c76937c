#include "producers/generator/inputs.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/generator/stanza.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"

#include <algorithm>
#include <set>

namespace figrender::generator {
namespace {

/// The words on those lines of a script that look as if they load another file.
std::set<std::string, std::less<>> loaded_names(std::string_view script) {
    static const Pattern loading(
        R"((?m)^.*\b(?:import|from|require|require_relative|source|use|include|dofile)\b.*|^\s*\.\s.*)");
    static const Pattern name(R"([\w-]+)");
    std::set<std::string, std::less<>> names{"__init__", "index"};
    for (const Match& line : loading.find_all(script))
        for (const Match& match : name.find_all(line[0]))
            names.emplace(match[0]);
    return names;
}

class InputFinder {
public:
    explicit InputFinder(const Task& task)
        : task_(task), files_(task.project.files), config_(task.project.config),
          generator_(stanza_of(config_, task.source)) {}

    Diagnostics read() {
        if (const fs::path file = task_.source.path; !file.empty()) {
            task_.reader.read_source_bytes(file);
            read_with_modules(file, file.parent_path());
        }
        for (const std::string& path : paths_in_command(generator_, config_.languages))
            read_named(path);
        for (const std::string& glob : generator_.inputs)
            if (!read_matching(glob))
                warn("the input " + quote_string(glob) + " matches no file",
                     "globs start at the project root");

        const auto is_absent = [](const auto& file) { return file.second == absent_input; };
        if (generator_.inputs.empty() &&
            std::ranges::all_of(task_.reader.inputs().files, is_absent))
            warn("the generator '" + generator_.name +
                     "' has no known input, so no edit can make it stale",
                 "list its files under `inputs`");
        return std::move(warnings_);
    }

private:
    void read_named(const std::string& path) {
        const bool looks_like_file =
            fs::path(path).has_extension() && path.find_first_of(" \n;()") == std::string::npos;
        if (is_interpreter(path))
            return;
        if (fs::path(path).is_absolute() || !files_.contains(path)) {
            if (files_.is_file(path) || files_.is_folder(path))
                warn_of_outside(path);
        } else if (files_.is_folder(path)) {
            read_named_folder(path);
        } else if (looks_like_file || files_.is_file(path)) {
            read_with_modules(path, fs::path(path).parent_path());
        }
    }

    /// One on the system, in `.venv/` or behind a link is part of the machine. CI may have another.
    bool is_interpreter(const std::string& path) const {
        return generator_.command.front().ends_with(path) &&
               fs::path(path).parent_path().filename().string().ends_with("bin") &&
               (fs::path(path).is_absolute() || contains('/' + path, "/.") ||
                !files_.contains(path));
    }

    /// A folder that holds outputs would make the figure stale by being built.
    void read_named_folder(const std::string& folder) {
        const auto overlaps = [&](const std::string& outputs) {
            return is_within(outputs, folder) || is_within(folder, outputs);
        };
        if (std::ranges::none_of(output_folders(config_), overlaps))
            read_matching(escape_glob(std::string(trim(folder, "/"))));
        else if (generator_.inputs.empty())
            warn("the folder " + quote_string(folder) +
                     " in `command` is not tracked, as it may hold outputs",
                 "list the files that the generator reads under `inputs`");
    }

    /// Also reads the files of the same type, beside the script or below it, that it seems to load.
    void read_with_modules(const fs::path& script, const fs::path& main_folder) {
        const auto text = seen_.insert(script).second ? task_.reader.read(script) : nullptr;
        if (!text || !is_script(script))
            return;
        const auto names = loaded_names(*text);
        const auto is_named = [&](const fs::path& path) {
            return names.contains(path.stem().string());
        };
        for (const fs::path& folder : {main_folder, script.parent_path()})
            for (const fs::path file : files_.list(folder, is_named))
                if (file.extension() == script.extension() && is_named(file) &&
                    files_.contains(folder / file))
                    read_with_modules(folder / file, main_folder);
    }

    bool read_matching(const std::string& glob) {
        const InputReader::Matches matches = task_.reader.match(glob);
        for (const std::string& path : matches.files)
            task_.reader.read(path);
        for (const std::string& folder : matches.folders_outside)
            warn_of_outside(folder);
        return !matches.files.empty();
    }

    void warn_of_outside(const std::string& path) {
        warn(quote_string(path) +
                 " is outside the project, so an edit there will not make the figure stale",
             "move it into the project; a link that leads out counts as outside");
    }

    void warn(std::string message, std::string hint) {
        add_new(warnings_, {{Severity::warning,
                             {std::string(config_file_name), generator_.line},
                             std::move(message),
                             std::move(hint)}});
    }

    const Task& task_;
    const FileTree& files_;
    const Config& config_;
    const GeneratorConfig& generator_;
    std::set<fs::path> seen_;
    Diagnostics warnings_;
};

} // namespace

Diagnostics read_inputs(const Task& task) {
    return InputFinder(task).read();
}

} // namespace figrender::generator
