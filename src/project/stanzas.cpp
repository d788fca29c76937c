#include "project/stanzas.hpp"

#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "project/folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

std::string read_language(const Setting& setting, const Config& config) {
    const auto language = listed_language(config.languages, setting.string());
    if (!language)
        setting.reject("is not one of `languages`", fmt::format("add it there, or write one of: {}",
                                                                join(config.languages, ", ")));
    return *language;
}

void check_pattern(const Setting& setting, const Config& config) {
    if (const auto problem = output_pattern_problem(config, setting.path()))
        setting.reject(problem->message, problem->hint);
}

/// Once all folders are known, since an output may lie in any of them.
void check_own_output(const Setting& stanza, const Config& config) {
    const auto entries = stanza.entries();
    const auto output = entries.find("output");
    if (output == entries.end())
        return;
    if (!output->second.is_table())
        return check_pattern(output->second, config);
    std::set<std::string> samples;
    for (const auto& [language, value] : output->second.by_language(config.languages)) {
        Config alone = config;
        alone.languages = {language};
        check_pattern(value, alone);
        const Naming naming{value.path(), config.languages.front()};
        if (!samples.insert(naming.path_of({"dir/name", language})).second)
            value.reject("gives the same paths as another language's");
    }
}

std::map<std::string, std::string> read_outputs(const Setting& table, const Config& config) {
    std::map<std::string, std::string> patterns;
    for (const auto& [language, value] : table.by_language(config.languages))
        patterns.emplace(language, value.path());
    for (const std::string& language : config.languages)
        if (!patterns.contains(language))
            table.reject("has no pattern for " + language, "give one for each of `languages`");
    return patterns;
}

FolderConfig read_folder(const Setting& stanza, const Config& config) {
    FolderConfig folder{.output = config.output, .line = stanza.location().line};
    for (const auto& [key, value] : stanza.entries({"sources", "language", "output", "files_in"})) {
        if (key == "sources") {
            folder.sources = value.path();
        } else if (key == "language") {
            folder.language = read_language(value, config);
        } else if (key == "files_in") {
            for (const auto& [language, globs] : value.by_language(config.languages))
                folder.files_in.emplace(language, globs.paths());
        } else if (value.is_table()) {
            folder.outputs = read_outputs(value, config);
            folder.output = folder.outputs.at(config.languages.front());
        } else {
            folder.output = value.path();
        }
    }
    if (folder.sources.empty())
        stanza.reject("needs `sources`", R"(sources = "docs/zh")");
    if (std::ranges::count(config.folders, folder.sources, &FolderConfig::sources) > 0)
        stanza.reject("names " + quote_string(folder.sources) + " a second time",
                      "remove one of the two");
    return folder;
}

void check_command(const Setting& stanza, const GeneratorConfig& generator) {
    if (generator.command.empty())
        stanza.reject("needs a `command`",
                      R"(command = ["python3", "script.py", "{lang}", "{out}"])");
    if (!generator.each.empty() && !generator.uses("{in}"))
        stanza.reject("has `each`, so its `command` needs {in}",
                      R"(command = ["d2", "{in}", "{out}"])");
    if (generator.uses("{out_dir}") && (generator.uses("{out}") || !generator.each.empty()))
        stanza.reject("cannot have {out_dir} together with {out} or `each`",
                      "use {out_dir} for a run that draws several figures, and {out} for one");
}

GeneratorConfig read_generator(const Setting& stanza, const Config& config) {
    GeneratorConfig generator{.line = stanza.location().line};
    for (const auto& [key, value] :
         stanza.entries({"name", "command", "inputs", "timeout", "each", "language", "output"})) {
        if (key == "name")
            generator.name = value.path();
        else if (key == "inputs")
            generator.inputs = value.paths();
        else if (key == "timeout")
            generator.timeout = value.seconds();
        else if (key == "each")
            generator.each = value.path();
        else if (key == "language")
            generator.language = read_language(value, config);
        else if (key == "output")
            generator.output = value.path();
        else
            generator.command = transformed(
                value.items(
                    R"(there is no shell: write ["python3", "script.py", "{lang}", "{out}"])"),
                &Setting::string);
    }
    if (generator.name.empty() || generator.name == ".")
        stanza.reject(
            "needs a `name`",
            R"(name = "guide/overview" names its outputs as the source guide/overview.puml would)");
    check_command(stanza, generator);
    return generator;
}

/// Two plain stanzas of one name are reported as a collision of their outputs.
bool would_share_record(const GeneratorConfig& a, const GeneratorConfig& b) {
    const auto is_plain = [](const GeneratorConfig& one) {
        return !one.uses("{out_dir}") && one.language.empty() && one.output.empty();
    };
    return a.name == b.name && a.each.empty() && b.each.empty() && !(is_plain(a) && is_plain(b));
}

} // namespace

void read_folders(const Setting& list, Config& config) {
    const std::vector<Setting> stanzas = list.items("write [[folder]], with two brackets");
    for (const Setting& stanza : stanzas)
        config.folders.push_back(read_folder(stanza, config));
    for (const Setting& stanza : stanzas)
        check_own_output(stanza, config);
}

void read_generators(const Setting& list, Config& config) {
    for (const Setting& stanza : list.items("write [[generator]], with two brackets")) {
        const GeneratorConfig generator = read_generator(stanza, config);
        check_own_output(stanza, config);
        for (const GeneratorConfig& other : config.generators)
            if (would_share_record(generator, other))
                stanza.reject(fmt::format("has the same `name` as the one on line {}", other.line),
                              "rename one; `output` can still send both to one folder");
        config.generators.push_back(generator);
    }
}

} // namespace figrender
