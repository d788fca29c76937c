#include "project/source_kinds.hpp"

#include "base/strings.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace figrender {
namespace {

Settings text_file_settings(const Config& config, const Source& /*source*/) {
    return {{"encoding", config.encoding}};
}

std::string as_setting(const std::map<std::string, std::string>& table) {
    std::vector<std::string> list;
    for (const auto& [key, value] : table)
        list.insert(list.end(), {key, value});
    return shell_words(list);
}

Settings plantuml_settings(const Config& config, const Source& /*source*/) {
    return {{"encoding", config.encoding},
            {"layout", config.plantuml.layout},
            {"date", config.plantuml.date},
            {"remote", as_setting(config.plantuml.remote)},
            {"preamble", shell_words(config.plantuml.preamble)},
            {"include_path", shell_words(config.plantuml.include_path)},
            {"define", as_setting(config.plantuml.define)}};
}

Toolchain plantuml_pins(const Config& config) {
    return {{"plantuml", config.plantuml.version}, {"graphviz", config.plantuml.graphviz}};
}

Toolchain graphviz_pins(const Config& config) {
    return {{"graphviz", config.plantuml.graphviz}};
}

bool is_graph_to_render(const Config& config, const std::string& path) {
    return config.renders_graphviz && !is_read_by_generator(config, path);
}

Settings copy_settings(const Config& /*config*/, const Source& /*source*/) {
    return {{"copy", "true"}};
}

Settings generator_settings(const Config& /*config*/, const Source& source) {
    return {{"command", shell_words(source.generator->command)},
            {"inputs", shell_words(source.generator->inputs)}};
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

std::span<const SourceKind> source_kinds() {
    static const std::vector<SourceKind> kinds{
        {.name = "plantuml",
         .extensions = {".puml", ".plantuml", ".pu", ".wsd"},
         .fragment_extensions = {".iuml"},
         .takes_catalogs = true,
         .settings = plantuml_settings,
         .pins = plantuml_pins},
        {.name = "spec",
         .extensions = {".fig.yaml", ".fig.yml", ".fig.json"},
         .has_all_languages = true,
         .takes_catalogs = true,
         .settings = text_file_settings},
        {.name = "graphviz",
         .extensions = {".dot", ".gv"},
         .takes_catalogs = true,
         .settings = text_file_settings,
         .pins = graphviz_pins,
         .takes = is_graph_to_render},
        {.name = "copied", .extensions = {".svg"}, .settings = copy_settings, .takes = is_copied},
        {.name = "drawn",
         .extensions = {".svg"},
         .takes_catalogs = true,
         .settings = text_file_settings},
        {.name = "generator", .has_all_languages = true, .settings = generator_settings},
    };
    return kinds;
}

const SourceKind& source_kind(std::string_view name) {
    for (const SourceKind& kind : source_kinds())
        if (kind.name == name)
            return kind;
    throw std::out_of_range("there is no kind of source named " + std::string(name));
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
    settings.insert({{"languages", join(languages, " ")},
                     {"output", shell_words(outputs)},
                     {"text", config.text == TextMode::system ? "system" : "outline"},
                     {"translates", source.original ? source.file() : ""},
                     {"dark", source.is("copied") ? "" : dark_setting(config)},
                     {"fonts", shell_words(config.font_dirs)}});
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

} // namespace figrender
