#include "project/config.hpp"

#include "base/colour.hpp"
#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/folders.hpp"
#include "project/stanzas.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::vector<std::string> read_languages(const Setting& setting) {
    std::vector<std::string> languages;
    for (const Setting& item : setting.items()) {
        const std::string tag = item.string();
        if (!is_language_tag(tag))
            item.reject("has " + quote_string(tag) + ", which is not a language tag",
                        "use tags such as en, zh, zh-TW or ja");
        if (listed_language(languages, tag))
            item.reject("lists " + tag + " twice");
        languages.push_back(tag);
    }
    if (languages.empty())
        setting.reject("needs at least one language");
    return languages;
}

std::map<std::string, std::string> read_remote(const Setting& setting) {
    std::map<std::string, std::string> remote;
    for (const auto& [url, target] : setting.entries()) {
        if (!url.starts_with("http://") && !url.starts_with("https://"))
            target.reject("is not a URL",
                          R"(write "https://example.org/styles/" = "vendor/styles/")");
        const std::string value = target.string();
        remote[url] = value.starts_with('<') && value.ends_with('>') ? value : target.path();
    }
    return remote;
}

std::map<std::string, std::string> read_variables(const Setting& setting) {
    std::map<std::string, std::string> variables;
    for (const auto& [name, value] : setting.entries()) {
        const std::string_view bare = std::string_view(name).substr(name.starts_with('$') ? 1 : 0);
        const auto is_in_name = [](char c) {
            return is_ascii_letter(c) || is_ascii_digit(c) || c == '_';
        };
        if (bare.empty() || is_ascii_digit(bare.front()) || !std::ranges::all_of(bare, is_in_name))
            value.reject("is not a variable's name", "use letters, digits and _");
        if (bare == "figrender_lang")
            value.reject("is set by figrender, to each figure's language");
        variables[name] = value.string();
    }
    return variables;
}

std::map<unsigned, unsigned> read_dark_colours(const Setting& setting) {
    std::map<unsigned, unsigned> colours;
    for (const auto& [key, value] : setting.entries()) {
        const auto light = parse_css_colour(key);
        const auto dark = parse_css_colour(value.string());
        if (!light || !dark || light->alpha < 1 || dark->alpha < 1)
            value.reject("must map one opaque colour to another", R"(write "#FFFFFF" = "#1E2129")");
        if (!colours.emplace(light->rgb(), dark->rgb()).second)
            value.reject("is a colour that is mapped twice", "remove one");
    }
    return colours;
}

void add_pin(Config& config, const std::string& tool, const Setting& setting, std::string key) {
    const Pin pin{setting.string(), std::move(key)};
    if (pin.version.empty())
        return;
    if (const Pin& first = config.pins.try_emplace(tool, pin).first->second;
        first.version != pin.version)
        setting.reject("pins another version than " + first.key, "remove one of the two");
}

void read_graphviz(const Setting& setting, Config& config) {
    if (!setting.is_table())
        setting.reject("must be a table",
                       "to pin Graphviz, write [graphviz], and below it version = \"…\"");
    for (const auto& [key, value] : setting.entries({"render", "version", "timeout"})) {
        if (key == "render")
            config.graphviz.render = value.flag();
        else if (key == "version")
            add_pin(config, "graphviz", value, "`version` under [graphviz]");
        else
            config.graphviz.timeout = value.seconds();
    }
}

void read_plantuml(const Setting& setting, Config& whole) {
    PlantumlConfig& config = whole.plantuml;
    config.line = setting.location().line;
    for (const auto& [key, value] : setting.entries(plantuml_keys)) {
        if (key == "version")
            add_pin(whole, "plantuml", value, "`version` under [plantuml]");
        else if (key == "graphviz")
            add_pin(whole, "graphviz", value, "`graphviz` under [plantuml]");
        else if (key == "layout")
            config.layout = value.choice({"graphviz", "smetana"});
        else if (key == "timeout")
            config.timeout = value.seconds();
        else if (key == "date")
            config.date = value.date();
        else if (key == "preamble")
            config.preamble = value.paths();
        else if (key == "include_path")
            config.include_path = value.paths();
        else if (key == "define")
            config.define = read_variables(value);
        else
            config.remote = read_remote(value);
    }
}

LintConfig read_lint(const Setting& setting, const std::vector<std::string>& languages) {
    LintConfig config;
    for (const auto& [key, value] : setting.entries({"ignore", "terms"})) {
        if (key == "ignore") {
            for (const Setting& rule : value.items())
                config.ignore.push_back({rule.string(), rule.location()});
            continue;
        }
        for (const auto& [language, glossary] : value.by_language(languages)) {
            for (const auto& [avoid, use] : glossary.entries()) {
                if (avoid.empty())
                    use.reject("has an empty term");
                config.terms[language][avoid] = use.string();
            }
        }
    }
    return config;
}

std::string read_catalog_pattern(const Setting& setting) {
    std::string pattern = setting.path();
    if (!contains(pattern, "{lang}") || !pattern.ends_with(".po") ||
        contains(replace_all(pattern, "{lang}", ""), "{"))
        setting.reject("must name a .po file, with {lang} and no other placeholder",
                       R"(write catalog = "locale/{lang}/figures.po")");
    return pattern;
}

std::string read_template_path(const Setting& setting, const Config& config) {
    std::string path = setting.path();
    if (config.catalog.empty())
        setting.reject("needs a `catalog` to be the template of",
                       R"(add catalog = "locale/{lang}/figures.po")");
    if (!path.ends_with(".pot") || contains(path, "{"))
        setting.reject("must name one .pot file", R"(write template = "locale/figures.pot")");
    return path;
}

Config read_config(const toml::table& table) {
    Config config;
    const auto entries = Setting(table, "").entries(top_level_keys);
    // In alphabetical order, so `languages` comes before `lint`, and `catalog` before `template`.
    for (const auto& [key, value] : entries) {
        if (key == "sources") {
            config.sources = value.path();
        } else if (key == "output") {
            config.output = value.path();
        } else if (key == "languages") {
            config.languages = read_languages(value);
        } else if (key == "text") {
            config.text = value.choice({"outline", "system"}) == "system" ? TextMode::system
                                                                          : TextMode::outline;
        } else if (key == "dark") {
            const std::string mode = value.choice({"none", "auto", "file"});
            config.dark = mode == "auto"   ? DarkMode::automatic
                          : mode == "file" ? DarkMode::file
                                           : DarkMode::none;
        } else if (key == "dark_colors") {
            config.dark_colours = read_dark_colours(value);
        } else if (key == "encoding") {
            config.encoding = to_lower(value.string());
            config.encoding_line = value.location().line;
        } else if (key == "exclude") {
            config.exclude = value.paths();
        } else if (key == "copy") {
            config.copy = value.paths();
        } else if (key == "catalog") {
            config.catalog = read_catalog_pattern(value);
        } else if (key == "template") {
            config.catalog_template = read_template_path(value, config);
        } else if (key == "graphviz") {
            read_graphviz(value, config);
        } else if (key == "plantuml") {
            read_plantuml(value, config);
        } else if (key == "fonts") {
            for (const auto& entry : value.entries({"dirs"}))
                config.font_dirs = entry.second.paths();
        } else if (key == "lint") {
            config.lint = read_lint(value, config.languages);
        }
    }
    if (entries.contains("folder"))
        read_folders(entries.at("folder"), config);
    if (entries.contains("generator"))
        read_generators(entries.at("generator"), config);
    if (const auto problem = output_pattern_problem(config, config.output))
        entries.at(entries.contains("output") ? "output" : "sources")
            .reject(problem->message, problem->hint);
    return config;
}

} // namespace

bool GeneratorConfig::uses(std::string_view placeholder) const {
    return std::ranges::any_of(command, [&](const std::string& word) {
        return contains(replace_all(word, "${out_dir}", ""), placeholder);
    });
}

std::string Config::catalog_in(const std::string& language) const {
    return replace_all(catalog, "{lang}", language);
}

std::vector<std::string> Config::catalog_paths() const {
    if (catalog.empty())
        return {};
    return transformed(languages,
                       [&](const std::string& language) { return catalog_in(language); });
}

Config parse_config(std::string_view bytes) {
    std::string text;
    Diagnostic diagnostic;
    try {
        text = decode_unicode(bytes, std::string(config_file_name));
        return read_config(toml::parse(text));
    } catch (const toml::parse_error& error) {
        diagnostic = {
            .location = location_of(error.source()),
            .message = repair_utf8(error.description()),
            .hint = "this file is TOML: key = \"value\", with straight quotes and / in paths"};
    } catch (const InputError& error) {
        diagnostic = error.diagnostic();
    }
    if (diagnostic.source_line.empty())
        diagnostic.source_line = line_of(text, diagnostic.location.line);
    throw SetupError(std::move(diagnostic));
}

} // namespace figrender
