#include "lock/freshness.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"

#include <fmt/core.h>

namespace figrender {
namespace {

std::string shell_words(const std::vector<std::string>& list) {
    std::vector<std::string> quoted;
    quoted.reserve(list.size());
    for (const std::string& word : list)
        quoted.push_back(shell_quote(word));
    return join(quoted, " ");
}

std::string value_or_empty(const Settings& settings, const std::string& key) {
    const auto found = settings.find(key);
    return found == settings.end() ? "" : found->second;
}

std::optional<Staleness> changed_setting(const Settings& now, const Settings& recorded) {
    for (const Settings* side : {&now, &recorded})
        for (const auto& [key, value] : *side)
            if (value_or_empty(now, key) != value_or_empty(recorded, key))
                return Staleness{"setting-changed", fmt::format("the setting `{}` changed", key)};
    return std::nullopt;
}

/// Unpinned, another version makes nothing stale, so teammates do not rewrite each other's files.
std::optional<Staleness> changed_pin(const PlantumlConfig& config, const Toolchain& used) {
    for (const auto& [part, pin] :
         {std::pair("plantuml", config.version), std::pair("graphviz", config.graphviz)})
        if (!pin.empty() && used.contains(part) && used.at(part) != pin)
            return Staleness{"pin-changed",
                             fmt::format("it was rendered with {} {}, but the pin is {}", part,
                                         used.at(part), pin)};
    return std::nullopt;
}

std::optional<Staleness> changed_input(const Source& source, const Inputs& inputs,
                                       InputStates& states) {
    for (const auto& [path, recorded] : inputs.files) {
        const std::string state = states.of_file(path);
        if (state == recorded)
            continue;
        if (path == source.path)
            return Staleness{"source-changed", "the source changed"};
        const char* const change = recorded == absent_input ? "appeared"
                                   : state == absent_input  ? "was removed"
                                                            : "changed";
        return Staleness{"input-changed", fmt::format("{} {}", path, change)};
    }
    for (const auto& [glob, recorded] : inputs.globs)
        if (states.of_glob(glob) != recorded)
            return Staleness{"input-changed", glob.ends_with(font_file_glob)
                                                  ? "a project font was added or removed"
                                                  : fmt::format("other files match {} now", glob)};
    return std::nullopt;
}

std::optional<Staleness> changed_output(const Project& project, const Hashes& outputs) try {
    for (const auto& [path, recorded] : outputs) {
        const auto bytes = read_file(project.root / path);
        if (!bytes)
            return Staleness{"output-missing", path + " is missing"};
        if (content_hash(*bytes) == recorded)
            continue;
        if (contains(*bytes, "\n=======") && contains(*bytes, "<<<<<<< "))
            return Staleness{"output-changed", path + " has a merge conflict"};
        if (is_generated(*bytes) || is_from_plantuml(*bytes) || bytes->empty())
            return Staleness{"output-changed", path + " was edited"};
        return Staleness{"output-changed",
                         path + " was replaced by a file that figrender did not write", true};
    }
    return std::nullopt;
} catch (const InputError& error) {
    return Staleness{"output-missing",
                     display_path(project.root, error.diagnostic().location.path) + ": " +
                         error.what()};
}

bool is_complete(const Config& config, const Source& source, const Record& record) {
    const bool may_be_fragment =
        source.kind == SourceKind::plantuml && source.is_language_neutral();
    return (source.generator || record.inputs.files.contains(source.path)) &&
           current_outputs(config, source, record.outputs).size() == record.outputs.size() &&
           (may_be_fragment || record.outputs.size() >= source.languages.size());
}

} // namespace

Settings settings_for(const Config& config, const Source& source) {
    std::vector<std::string> languages;
    std::vector<std::string> outputs;
    for (const std::string& language : source.languages) {
        languages.push_back(shaping_language(config, language));
        outputs.push_back(output_path(config, source.name, language));
    }
    Settings settings{{"languages", join(languages, " ")},
                      {"output", shell_words(outputs)},
                      {"text", config.text == TextMode::system ? "system" : "outline"},
                      {"fonts", shell_words(config.font_dirs)}};
    if (source.generator) {
        settings["command"] = shell_words(source.generator->command);
        settings["inputs"] = shell_words(source.generator->inputs);
    } else {
        settings["encoding"] = config.encoding;
    }
    if (source.kind == SourceKind::plantuml) {
        std::vector<std::string> remote;
        for (const auto& [url, target] : config.plantuml.remote)
            remote.insert(remote.end(), {url, target});
        settings.insert({{"layout", config.plantuml.layout},
                         {"date", config.plantuml.date},
                         {"remote", shell_words(remote)}});
    }
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

std::vector<std::string> current_outputs(const Config& config, const Source& source,
                                         const Hashes& paths) {
    std::vector<std::string> outputs;
    for (const std::string& language : source.languages) {
        std::string path;
        for (int page = 1; paths.contains(path = output_path(config, source.name, language, page));
             ++page)
            outputs.push_back(path);
    }
    return outputs;
}

std::optional<Staleness> why_stale(const Project& project, const Source& source,
                                   const Record& record, InputStates& states) {
    if (record.failed)
        return Staleness{"failed", "its last build failed"};
    if (auto stale = changed_setting(settings_for(project.config, source), record.settings))
        return stale;
    if (!is_complete(project.config, source, record))
        return Staleness{"record-damaged", "its record is incomplete"};
    if (auto stale = changed_pin(project.config.plantuml, record.toolchain))
        return stale;
    if (auto stale = changed_input(source, record.inputs, states))
        return stale;
    return changed_output(project, record.outputs);
}

} // namespace figrender
