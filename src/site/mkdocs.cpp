#include "site/mkdocs.hpp"

#include "base/handle.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"

#include <yaml.h>

#include <algorithm>
#include <span>

namespace figrender {
namespace {

/// A node of a YAML document, or none. Asking for what is not there gives none, or nothing.
/// Tags such as `!ENV` and `!!python/name` are passed over.
class YamlNode {
public:
    YamlNode(yaml_document_t* document, const yaml_node_t* node)
        : document_(document), node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }

    std::string text(const std::string& otherwise = {}) const {
        if (!is(YAML_SCALAR_NODE))
            return otherwise;
        return {node_->data.scalar.value, node_->data.scalar.value + node_->data.scalar.length};
    }

    bool flag(bool otherwise) const {
        return text().empty() ? otherwise : is_one_of(to_lower(text()), {"true", "yes", "on"});
    }

    /// The items of a list, or the keys of a map.
    std::vector<YamlNode> items() const {
        std::vector<YamlNode> items;
        if (is(YAML_SEQUENCE_NODE))
            for (const int item :
                 std::span(node_->data.sequence.items.start, node_->data.sequence.items.top))
                items.push_back(at(item));
        for (const yaml_node_pair_t& pair : pairs())
            items.push_back(at(pair.key));
        return items;
    }

    YamlNode operator[](std::string_view key) const {
        for (const yaml_node_pair_t& pair : pairs())
            if (at(pair.key).text() == key)
                return at(pair.value);
        return {document_, nullptr};
    }

private:
    bool is(yaml_node_type_t type) const { return node_ && node_->type == type; }
    YamlNode at(int index) const { return {document_, yaml_document_get_node(document_, index)}; }

    std::span<yaml_node_pair_t> pairs() const {
        if (!is(YAML_MAPPING_NODE))
            return {};
        return {node_->data.mapping.pairs.start, node_->data.mapping.pairs.top};
    }

    yaml_document_t* document_;
    const yaml_node_t* node_;
};

Handle<yaml_document_t, yaml_document_delete> load_yaml(yaml_document_t& storage,
                                                        const std::string& bytes) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const Handle<yaml_parser_t, yaml_parser_delete> owner(&parser);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(bytes.data()),
                                 bytes.size());
    if (!yaml_parser_load(&parser, &storage))
        throw InputError({}, std::string(parser.problem ? parser.problem : "not YAML") +
                                 " on line " + std::to_string(parser.problem_mark.line + 1));
    return Handle<yaml_document_t, yaml_document_delete>(&storage);
}

void read_i18n_plugin(Site& site, const YamlNode& plugin) {
    if (!plugin)
        return;
    site.i18n =
        plugin["docs_structure"].text() == "folder" ? I18nStructure::folder : I18nStructure::suffix;
    site.falls_back = plugin["fallback_to_default"].flag(true);
    site.languages.clear();
    // Before its version 1, the plug-in took `default_language` and a map keyed by language.
    site.add_language(plugin["default_language"].text());
    for (const YamlNode& language : plugin["languages"].items())
        site.add_language(language["locale"].text(language.text()),
                          language["default"].flag(false));
}

/// Material's `palette` is one map or a list of them. MkDocs' own theme has `color_mode`.
bool has_dark_palette(const YamlNode& theme) {
    std::vector<YamlNode> palettes = theme["palette"].items();
    palettes.push_back(theme["palette"]);
    return is_one_of(theme["color_mode"].text(), {"dark", "auto"}) ||
           theme["user_color_mode_toggle"].flag(false) ||
           std::ranges::any_of(palettes, [](const YamlNode& palette) {
               return palette["scheme"].text() == "slate";
           });
}

constexpr std::string_view plain_material = "material without a palette";

/// `theme` is a name or a map, and adds to what an inherited file has said.
void read_theme(Site& site, const YamlNode& theme) {
    const std::string name = theme["name"] ? theme["name"].text() : theme.text(site.theme);
    if (name != site.theme)
        site.theme = name == "material" ? plain_material : name;
    if (site.theme == plain_material && theme["palette"])
        site.theme = "material";
    site.has_dark_palette |= has_dark_palette(theme);
}

/// `plugins` may be a map, or a list of names and maps.
bool names_figrender(const YamlNode& plugins) {
    return std::ranges::any_of(plugins.items(), [](const YamlNode& plugin) {
        return plugin.text() == "figrender" || plugin["figrender"];
    });
}

void read_mkdocs_file(Site& site, const FileTree& files, const fs::path& file, int depth) {
    constexpr int deepest_inheritance = 4;
    yaml_document_t storage;
    const auto document = load_yaml(storage, files.read(file).value_or(""));
    const YamlNode config(document.get(), yaml_document_get_root_node(document.get()));
    if (config["INHERIT"] && depth < deepest_inheritance)
        read_mkdocs_file(site, files, file.parent_path() / config["INHERIT"].text(), depth + 1);

    site.pages = config["docs_dir"].text(site.pages);
    site.directory_urls = config["use_directory_urls"].flag(site.directory_urls);
    const std::string language = config["theme"]["language"].text(config["theme"]["locale"].text());
    if (site.i18n == I18nStructure::none && is_language_tag(language))
        site.languages = {language};
    read_theme(site, config["theme"]);
    site.has_figrender_plugin |= names_figrender(config["plugins"]);
    // `plugins` may be a map or a list.
    read_i18n_plugin(site, config["plugins"]["i18n"]);
    for (const YamlNode& plugin : config["plugins"].items())
        read_i18n_plugin(site, plugin["i18n"]);
}

} // namespace

void read_mkdocs(Site& site, const FileTree& files) {
    site.theme = "mkdocs";
    read_mkdocs_file(site, files, site.config_path, 0);
}

} // namespace figrender
