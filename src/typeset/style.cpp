#include "typeset/style.hpp"

#include "base/strings.hpp"
#include "css/cascade.hpp"

#include <fmt/format.h>

namespace figrender::typeset {
namespace {

template <typename T>
bool assign(T& target, const std::optional<T>& value) {
    if (value)
        target = *value;
    return value.has_value();
}

template <typename T>
std::optional<T> keyword(std::string_view word,
                         std::initializer_list<std::pair<std::string_view, T>> meanings) {
    for (const auto& [name, meaning] : meanings)
        if (name == word)
            return meaning;
    return std::nullopt;
}

using Words = std::initializer_list<std::string_view>;

bool assign_flag(bool& flag, std::string_view value, Words on, Words off) {
    if (!is_one_of(value, on) && !is_one_of(value, off))
        return false;
    flag = is_one_of(value, on);
    return true;
}

std::optional<double> font_size(std::string_view value, double parent) {
    const auto named = keyword<double>(value, {{"xx-small", 9},
                                               {"x-small", 10},
                                               {"small", 13},
                                               {"medium", 16},
                                               {"large", 18},
                                               {"x-large", 24},
                                               {"xx-large", 32},
                                               {"smaller", parent / 1.2},
                                               {"larger", parent * 1.2}});
    const auto size = named ? named : svg::parse_length(value, parent, parent);
    return size && *size >= 0 ? size : std::nullopt;
}

std::optional<int> font_weight(std::string_view value, int parent) {
    // CSS's table of relative weights.
    const int bolder = parent < 350 ? 400 : parent < 550 ? 700 : 900;
    const int lighter = parent < 550 ? 100 : parent < 750 ? 400 : 700;
    const auto named = keyword<int>(
        value, {{"normal", 400}, {"bold", 700}, {"bolder", bolder}, {"lighter", lighter}});
    const auto weight = named ? named : parse_integer(value);
    return weight && *weight >= 1 && *weight <= 1000 ? weight : std::nullopt;
}

std::optional<double> spacing(std::string_view value, double em) {
    return value == "normal" ? 0 : svg::parse_length(value, em, em);
}

bool add_decorations(std::string_view value, Style& style) {
    for (const std::string_view word : words(value)) {
        if (const auto depth = keyword<double>(
                word, {{"underline", 0.11}, {"line-through", -0.33}, {"overline", -1.07}}))
            style.decorations.push_back({*depth, contains(value, "wavy"), style.paint});
        else if (!is_one_of(word, {"none", "solid", "wavy", "currentcolor"}))
            return false;
    }
    return true;
}

/// False if the setting cannot be outlined faithfully.
bool apply(std::string_view property, const std::string& value, const Style& parent, Style& style) {
    TextStyle& font = style.font;
    if (property == "font-size")
        return assign(font.size, font_size(value, parent.font.size));
    if (property == "font-weight")
        return assign(font.weight, font_weight(value, parent.font.weight));
    if (property == "font-style")
        return assign_flag(font.italic, value, {"italic", "oblique"}, {"normal"});
    if (property == "font-kerning")
        return assign_flag(font.kerning, value, {"auto", "normal"}, {"none"});
    if (property == "font-variant-ligatures")
        return assign_flag(font.ligatures, value, {"normal"}, {"none", "no-common-ligatures"});
    if (property == monospace_grid_property)
        return assign_flag(font.monospace_grid, value, {"on"}, {"off"});
    if (property == "direction")
        return assign_flag(font.right_to_left, value, {"rtl"}, {"ltr"});
    if (property == "letter-spacing")
        return assign(style.letter_spacing, spacing(value, font.size));
    if (property == "word-spacing")
        return assign(style.word_spacing, spacing(value, font.size));
    if (property == "text-anchor")
        return assign(style.anchor,
                      keyword<double>(value, {{"start", 0}, {"middle", 0.5}, {"end", 1}}));
    if (is_one_of(property, {"text-decoration", "text-decoration-line"}))
        return add_decorations(value, style);
    if (is_one_of(property, {"xml:space", "white-space", "white-space-collapse"})) {
        style.keeps_spaces = is_one_of(value, {"preserve", "pre", "pre-wrap", "break-spaces"});
        return true;
    }
    if (property == "dominant-baseline") {
        style.baseline = value;
        return true;
    }
    if (property == "writing-mode")
        return assign_flag(style.is_vertical, value, {"tb", "tb-rl", "vertical-rl", "vertical-lr"},
                           {"lr", "lr-tb", "horizontal-tb"});
    if (property == "text-orientation") {
        style.orientation = value;
        return true;
    }
    if (property == "unicode-bidi")
        return !contains(value, "override");
    if (property == "text-spacing-trim")
        return is_one_of(value, {"normal", "space-all"});
    // Any other is read during layout, does nothing to a line of SVG text, or is unknown to
    // browsers.
    const bool changes_the_text =
        property.starts_with("font-variant") || property.starts_with("text-emphasis") ||
        property.starts_with("text-underline") ||
        is_one_of(property,
                  {"font-family", "font-feature-settings", "font-language-override", "font-palette",
                   "font-size-adjust", "font-stretch", "font-variation-settings", "font-width",
                   "text-autospace", "text-combine-upright", "text-decoration-style", "text-shadow",
                   "text-transform"});
    return !changes_the_text || is_one_of(value, {"normal", "none", "auto", "solid", "100%"});
}

Diagnostic refusal(const Node& element, std::string_view property, std::string_view value) {
    return {.location = {.line = element.line},
            .message = fmt::format("<{}> has {}: {}, which figrender cannot outline faithfully",
                                   element.local_name(), property, value),
            .hint = "remove it or give it a plain value; docs/svg.md lists what is supported"};
}

} // namespace

Style compute_style(const Node& element, const Style& parent) {
    Style style = parent;
    for (const auto& [name, value] : element.attributes)
        if (css::is_paint_property(name) && value != "inherit")
            style.paint[name] = value;
    for (const char* name : {"lang", "xml:lang"})
        if (is_language_tag(element.get(name)))
            style.font.language = canonical_language(element.get(name));

    // In alphabetical order, so `font-size` is known before lengths in ems need it.
    for (const auto& [name, written] : element.attributes) {
        const std::string value = css::is_text_property(name) ? to_lower(trim(written)) : "";
        if (is_one_of(value, {"", "inherit", "unset"}))
            continue;
        style.unsupported.erase(name);
        if (name == "font-family" && !contains(value, "var("))
            style.font.families = written;
        else if (!apply(name, value, parent, style))
            style.unsupported[name] = refusal(element, name, written);
    }
    return style;
}

} // namespace figrender::typeset
