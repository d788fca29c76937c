#include "base/strings.hpp"
#include "project/marker.hpp"
#include "project/sources.hpp"

namespace figrender::plantuml {
namespace {

std::string as_setting(const std::map<std::string, std::string>& table) {
    std::vector<std::string> list;
    for (const auto& [key, value] : table)
        list.insert(list.end(), {key, value});
    return shell_words(list);
}

Settings diagram_settings(const Config& config, const Source& /*source*/) {
    return {{"encoding", config.encoding},
            {"layout", config.plantuml.layout},
            {"date", config.plantuml.date},
            {"remote", as_setting(config.plantuml.remote)},
            {"preamble", shell_words(config.plantuml.preamble)},
            {"include_path", shell_words(config.plantuml.include_path)},
            {"define", as_setting(config.plantuml.define)}};
}

bool may_have_blocks(std::string_view bytes) {
    // Without its zero bytes, ASCII in UTF-16 is ASCII.
    return contains(replace_all(bytes, std::string(1, '\0'), ""), "@start");
}

} // namespace

SourceKind kind() {
    return {.extensions = {".puml", ".plantuml", ".pu", ".wsd"},
            .fragment_extensions = {".iuml"},
            .takes_catalogs = true,
            .marks_sources_folder = true,
            .made = [](const Project&, const Source&, const std::string&,
                       std::string_view bytes) { return is_from_plantuml(bytes); },
            .settings = diagram_settings,
            .may_draw = may_have_blocks};
}

} // namespace figrender::plantuml
