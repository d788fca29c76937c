#include "lock/settings.hpp"

#include "base/strings.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

std::string dark_setting(const Config& config) {
    if (config.dark == DarkMode::none)
        return {};
    std::string setting = config.dark == DarkMode::file ? "file" : "auto";
    for (const auto& [light, dark] : config.dark_colours)
        setting += fmt::format(" {:06X}={:06X}", light, dark);
    return setting;
}

} // namespace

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
                     {"dark", source.kind->is_verbatim ? "" : dark_setting(config)},
                     {"fonts", shell_words(config.font_dirs)}});
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

} // namespace figrender
