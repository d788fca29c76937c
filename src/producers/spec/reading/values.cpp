#include "producers/spec/reading/values.hpp"

#include "base/colour.hpp"
#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/spec/reading/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

/// A key with no value is nearly always the work of YAML's punctuation.
std::optional<std::string> hint_for_stray_key(const Node& key, const Node& value) {
    if (contains(key.text, "->"))
        return "an edge with a label is written {from: a, to: b, label: text}";
    if (contains(key.text, "："))
        return "write an ASCII colon and a space after the key";
    if (value.kind != Node::Kind::null || !value.text.empty())
        return std::nullopt;
    if (contains(key.text, ":"))
        return "write a space after the colon";
    return "inside { } a comma ends the text: put text that has a comma in quotes";
}

/// What XML cannot hold, or no reader could see.
bool is_unprintable(char32_t character) {
    return (character < 0x20 && character != '\n' && character != '\t') ||
           (character >= 0x7F && character < 0xA0) || character == 0xFFFE || character == 0xFFFF;
}

std::map<std::string, const Node*> translations_in(const Node& map, const Request& request) {
    std::map<std::string, const Node*> translations;
    for (std::size_t i = 0; i < map.keys.size(); ++i) {
        const Node& key = map.keys[i];
        const auto language = listed_language(request.languages, key.text);
        if (!language) {
            const std::string listed =
                "the project's languages are " + join(request.languages, ", ");
            reject(key.position, fmt::format("unknown language '{}'", key.text),
                   hint_for_stray_key(key, map.items[i])
                       .value_or(is_language_tag(key.text)
                                     ? listed
                                     : listed + "; put text that has a colon in quotes"));
        }
        if (!translations.emplace(*language, &map.items[i]).second)
            reject(key.position, fmt::format("'{}' is given twice", *language), "remove one");
    }
    return translations;
}

} // namespace

const std::map<std::string, std::vector<std::string>>& known_keys() {
    static const std::map<std::string, std::vector<std::string>> keys{
        {"figure",
         {"$schema", "title", "description", "width", "font", "include", "markup", "styles",
          "layers", "groups", "boxes", "edges"}},
        {"style", {"fill", "stroke", "ink", "dashed", "legend"}},
        {"layer", {"id", "label", "style", "rows"}},
        {"group", {"boxes", "id", "label", "style"}},
        {"box",
         {"title", "lines", "cells", "style", "shape", "align", "link", "frame", "grid", "marks",
          "dimensions"}},
        {"grid", {"rows", "columns", "cell", "number", "corner", "rules"}},
        {"mark", {"at", "style", "text", "merge", "id"}},
        {"dimension", {"side", "label", "span"}},
        {"cell", {"text", "style"}},
        {"edge", {"from", "to", "label", "dashed", "arrow", "from_side", "to_side", "style"}},
    };
    return keys;
}

Fields::Fields(const Node& node, const std::string& kind) : node_(node), kind_(kind) {
    const std::vector<std::string>& known = known_keys().at(kind);
    require_kind(node, Node::Kind::map, "this " + kind, "its keys are " + join(known, ", "));
    for (std::size_t i = 0; i < node.keys.size(); ++i) {
        const Node& key = node.keys[i];
        if (std::ranges::find(known, key.text) != known.end())
            continue;
        const std::string guess = suggest(key.text, known);
        reject(key.position, fmt::format("unknown key '{}' in this {}", key.text, kind),
               guess.ends_with('?') ? guess
                                    : hint_for_stray_key(key, node.items[i]).value_or(guess));
    }
}

const Node* Fields::find(std::string_view key) const {
    const Node* const value = node_.find(key);
    return value && value->kind != Node::Kind::null ? value : nullptr;
}

const Node& Fields::require(std::string_view key, std::string_view hint) const {
    const Node* const value = find(key);
    if (!value)
        reject(node_.position, fmt::format("this {} needs `{}`", kind_, key), std::string(hint));
    return *value;
}

std::span<const Node> Fields::list(std::string_view key, std::string_view example) const {
    const Node* const value = find(key);
    return value ? as_list(*value, fmt::format("`{}`", key), example) : std::span<const Node>();
}

Text Fields::text(std::string_view key, const Request& request) const {
    const Node* const value = find(key);
    return value ? as_text(*value, request) : Text{};
}

StyleIndex Fields::style(const Spec& spec) const {
    const Node* const value = find("style");
    if (!value)
        return std::nullopt;
    std::vector<std::string> names(spec.styles.size());
    std::ranges::transform(spec.styles, names.begin(), &Style::name);
    return as_choice(*value, "style", names);
}

std::optional<bool> Fields::flag(std::string_view key) const {
    const Node* const value = find(key);
    if (!value)
        return std::nullopt;
    const std::string what = fmt::format("`{}`", key);
    const std::string word = to_lower(as_string(*value, what));
    if (!is_one_of(word, {"true", "yes", "on", "false", "no", "off"}))
        reject(value->position, fmt::format("{} cannot be '{}'", what, word),
               "write true or false");
    return is_one_of(word, {"true", "yes", "on"});
}

std::optional<Colour> Fields::colour(std::string_view key) const {
    const Node* const value = find(key);
    if (!value)
        return std::nullopt;
    const std::string word = to_lower(as_string(*value, "a colour"));
    if (word == "none")
        return no_colour;
    const bool is_opaque_hex = word.starts_with('#') && (word.size() == 4 || word.size() == 7);
    const auto colour = parse_css_colour(word);
    if (!colour || !(is_opaque_hex || is_one_of(word, {"white", "black"})))
        reject(value->position, fmt::format("'{}' is not a colour", value->text),
               R"(write "#RRGGBB" or "#RGB" in quotes, or white, black or none)");
    return Colour{colour->rgb()};
}

void require_kind(const Node& node, Node::Kind kind, std::string_view what, std::string_view hint) {
    constexpr std::string_view wanted[] = {"empty", "a string", "a list", "a mapping"};
    constexpr std::string_view found[] = {"empty", "a single value", "a list", "a mapping"};
    if (node.kind != kind)
        reject(node.position,
               fmt::format("{} must be {}, but is {}", what, wanted[static_cast<int>(kind)],
                           found[static_cast<int>(node.kind)]),
               std::string(hint));
}

std::span<const Node> as_list(const Node& node, std::string_view what, std::string_view example) {
    require_kind(node, Node::Kind::list, what, example);
    return node.items;
}

std::string as_string(const Node& node, std::string_view what) {
    require_kind(node, Node::Kind::scalar, what, "put it in quotes; \"\" is no text at all");
    const std::u32string characters = to_code_points(node.text);
    if (characters.size() > limits::text_length)
        reject(node.position,
               fmt::format("{} is longer than {} characters", what, limits::text_length),
               "shorten it, or look for a quote that is not closed");
    // Nobody means a control character before a letter there: \t is the start of \times.
    static const Pattern lost_command(
        R"(<latex>(?:(?!</latex>)[^\x00-\x1F])*+[\x00-\x1F][A-Za-z])");
    if (node.has_escapes && contains(node.text, "<latex>") && lost_command.find(node.text))
        reject(node.position,
               "a backslash in this formula was read as an escape, such as \\n or \\t",
               "write each backslash twice; or in YAML, put the text in single quotes");
    if (const auto bad = std::ranges::find_if(characters, is_unprintable); bad != characters.end())
        reject(node.position,
               fmt::format("{} has the control character {}", what, code_point_name(*bad)),
               "remove it; in double quotes a backslash is written \\\\");

    std::vector<std::string> lines;
    for (const std::string_view line : split(trim(node.text), '\n')) {
        const auto pieces = words(line);
        lines.push_back(join({pieces.begin(), pieces.end()}, " "));
    }
    return join(lines, "\n");
}

Side as_side(const Node& node) {
    return all_sides.at(as_choice(node, "side", {"right", "bottom", "left", "top"}));
}

std::size_t as_choice(const Node& node, std::string_view what,
                      const std::vector<std::string>& choices) {
    const std::string word = as_string(node, "the " + std::string(what));
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) {
        const std::string guess = suggest(word, choices);
        reject(node.position, fmt::format("unknown {} '{}'", what, word),
               guess.empty() ? fmt::format("no {} has this name", what) : guess);
    }
    return static_cast<std::size_t>(found - choices.begin());
}

Text as_text(const Node& node, const Request& request) {
    if (node.kind != Node::Kind::map)
        return {.phrases = {{as_string(node, "a text"), node.position}}, .is_shared = true};
    const auto translations = translations_in(node, request);
    const auto is_given = [&](const std::string& language) {
        return translations.contains(language) &&
               translations.at(language)->kind != Node::Kind::null;
    };
    const auto first_given = std::ranges::find_if(request.languages, is_given);
    if (first_given == request.languages.end())
        reject(node.position, "this text is in no language",
               fmt::format("write `{{{}: …}}`, or one string for all languages",
                           request.languages.front()));
    Text text;
    for (const std::string& language : request.languages_to_draw()) {
        const Node& written = *translations.at(is_given(language) ? language : *first_given);
        text.phrases.push_back(
            {as_string(written, "a text"), written.position, !is_given(language)});
    }
    return text;
}

void enforce_limit(std::size_t count, std::size_t limit, std::string_view things, Position at) {
    if (count > limit)
        reject(at, fmt::format("the figure has more than {} {}", limit, things),
               "split it into several figures");
}

} // namespace figrender::spec
