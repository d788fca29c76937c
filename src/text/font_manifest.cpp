#include "text/font_manifest.hpp"

#include "base/diagnostic.hpp"
#include "base/file.hpp"

#include <toml++/toml.h>

namespace figrender {
namespace {

using Node = toml::node_view<const toml::node>;

std::vector<std::string> strings_of(Node node) {
    std::vector<std::string> strings;
    if (const toml::array* items = node.as_array())
        for (const toml::node& item : *items)
            strings.push_back(item.value_or(std::string()));
    return strings;
}

template <typename Read>
auto map_of(Node node, Read read) {
    std::map<std::string, decltype(read(node))> entries;
    if (const toml::table* table = node.as_table())
        for (const auto& [key, value] : *table)
            entries.emplace(key.str(), read(Node(value)));
    return entries;
}

toml::table parse_manifest(const fs::path& file) {
    const auto text = read_file(file);
    if (!text)
        reject_default_font(file, "is missing");
    try {
        return toml::parse(*text);
    } catch (const toml::parse_error&) {
        reject_default_font(file, "is damaged");
    }
}

} // namespace

FontManifest read_font_manifest(const fs::path& folder) {
    const toml::table table = parse_manifest(folder / "default.toml");
    FontManifest manifest{
        .fallback = map_of(table["fallback"], strings_of),
        .substitutes = map_of(table["substitutes"], strings_of),
        .same_metrics = map_of(table["same_metrics"], strings_of),
        .aliases = map_of(table["aliases"], [](Node name) { return name.value_or(std::string()); }),
        .families = map_of(table["families"], [](Node family) {
            return FontManifest::Family{strings_of(family["files"]), family["index"].value_or(0U)};
        })};
    for (const auto& [name, family] : manifest.families)
        for (const std::string& file : family.files)
            if (std::error_code error; !fs::is_regular_file(folder / file, error))
                reject_default_font(folder / file, "is missing");
    return manifest;
}

void reject_default_font(const fs::path& file, const std::string& problem) {
    throw SetupError(
        {file.string()}, "this file of the default font set " + problem,
        "reinstall figrender; in a checkout, run scripts/quickstart.sh, which installs them");
}

} // namespace figrender
