#include "lock/freshness.hpp"

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "project/marker.hpp"
#include "project/outputs.hpp"
#include "project/toolchain.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

std::optional<Staleness> changed_setting(const Settings& now, const Settings& recorded) {
    for (const Settings* side : {&now, &recorded})
        for (const auto& [key, value] : *side)
            if (value_or_empty(now, key) != value_or_empty(recorded, key))
                return Staleness{"setting-changed", fmt::format("the setting `{}` changed", key)};
    return std::nullopt;
}

/// Unpinned, another version makes nothing stale, so teammates do not rewrite each other's files.
std::optional<Staleness> changed_pin(const Config& config, const Toolchain& used) {
    for (const auto& [part, pin] : config.pins)
        if (used.contains(part) && !is_same_release(part, used.at(part), pin.version))
            return Staleness{"pin-changed",
                             fmt::format("it was rendered with {} {}, but the pin is {}", part,
                                         used.at(part), pin.version)};
    return std::nullopt;
}

std::optional<Staleness> changed_input(const Source& source, const Record& record,
                                       InputStates& states) {
    const Inputs& inputs = record.inputs;
    for (const auto& [path, recorded] : inputs.files) {
        if (recorded == entries_input) {
            if (auto change = states.changed_entry(inputs, path))
                return Staleness{path == source.id ? "source-changed" : "input-changed",
                                 std::move(*change)};
            continue;
        }
        const std::string state = states.of_file(path);
        if (state == recorded && record.knows_links && !states.leads_as_in(inputs, path))
            return Staleness{"input-changed", path + " leads to another file now"};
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
        const auto bytes = project.files.read(path);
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
                     display_path(project.root(), error.diagnostic().location.path) + ": " +
                         error.what()};
}

bool is_complete(const Config& config, const Source& source, const Record& record) {
    const std::size_t fewest_outputs = source.may_draw_nothing() ? 0
                                       : source.draws_several
                                           ? std::max<std::size_t>(record.figures.size(), 1)
                                           : source.languages.size();
    return (source.path.empty() || record.inputs.files.contains(source.path)) &&
           recorded_outputs(config, source, record).size() == record.outputs.size() &&
           record.outputs.size() >= fewest_outputs;
}

std::string dark_setting(const Config& config) {
    if (config.dark == DarkMode::none)
        return {};
    std::string setting = config.dark == DarkMode::file ? "file" : "auto";
    for (const auto& [light, dark] : config.dark_colours)
        setting += fmt::format(" {:06X}={:06X}", light, dark);
    return setting;
}

} // namespace

std::vector<Source> recorded_figures(const Source& source, const Record& record) {
    if (!source.draws_several)
        return {source};
    return transformed(record.figures,
                       [&](const auto& figure) { return one_figure_of(source, figure.first); });
}

Outputs recorded_outputs(const Config& config, const Source& source, const Record& record) {
    Outputs outputs;
    for (const Source& figure : recorded_figures(source, record))
        append(outputs, list_outputs(config, figure, [&](const Output& output) {
                   return record.outputs.contains(output.path);
               }));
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
    if (auto stale = changed_pin(project.config, record.toolchain))
        return stale;
    if (auto stale = changed_input(source, record, states))
        return stale;
    return changed_output(project, record.outputs);
}

void locate_warnings(Record& record, InputStates& states) {
    for (Diagnostic& warning : record.warnings) {
        Location& place = warning.location;
        if (place.anchor == 0)
            continue;
        try {
            const EntryIndex::Entry& entry = states.of_catalog(place.path)[place.anchor];
            place.line = entry.line;
            warning.source_line = entry.source_line;
        } catch (const InputError&) {
            // The figure is stale, and its next build says what is wrong.
        }
    }
}

Settings settings_for(const Config& config, const Source& source) {
    std::vector<std::string> languages;
    std::vector<std::string> outputs;
    for (const Output& output : first_pages(config, source)) {
        if (output.id.theme == Theme::light)
            languages.push_back(shaping_language(source, output.id.language));
        outputs.push_back(output.path);
    }
    Settings settings = source.kind->settings(config, source);
    settings.insert(
        {{"languages", join(languages, " ")},
         {"output", shell_words(outputs)},
         {"text", config.text == TextMode::system ? "system" : "outline"},
         {"translates", source.original ? source.original->id : ""},
         {"catalog", source.original ? config.catalog_in(source.languages.front()) : ""},
         {"dark", source.kind->is_verbatim ? "" : dark_setting(config)},
         {"fonts", shell_words(config.font_dirs)}});
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

} // namespace figrender
