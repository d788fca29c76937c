#include "css/declarations.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <numbers>

namespace figrender::css {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::size_t find_outside_brackets(std::string_view text, std::string_view wanted) {
    char quote = 0;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\')
            ++i;
        else if (quote != 0)
            quote = c == quote ? '\0' : quote;
        else if (depth == 0 && wanted.find(c) != npos)
            return i;
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '(' || c == '[' || c == '{')
            ++depth;
        else if (c == ')' || c == ']' || c == '}')
            depth = std::max(0, depth - 1);
    }
    return npos;
}

/// `[style] [variant] [weight] size[/line-height] families`
std::vector<Declaration> expand_font(const Declaration& font, int line) {
    std::vector<Declaration> parts;
    const bool inherits = font.value == "inherit";
    const auto set = [&](const char* property, std::string_view value) {
        parts.push_back({property, std::string(inherits ? "inherit" : value), font.important});
    };
    for (const char* reset : {"font-style", "font-variant", "font-weight", "font-stretch",
                              "font-size", "line-height", "font-family"})
        set(reset, "normal");

    const std::string value = replace_all(replace_all(font.value, " /", "/"), "/ ", "/");
    for (std::string_view rest = value; !inherits;) {
        const std::string word = to_lower(take_until(rest, ascii_space));
        rest = trim(rest);
        if (rest.empty())
            throw InputError({.line = line}, "cannot read font: " + font.value,
                             "give a size and a family, as in font: bold 12px sans-serif");
        if (is_one_of(word, {"italic", "oblique"})) {
            set("font-style", word);
        } else if (is_one_of(word, {"bold", "bolder", "lighter"}) ||
                   parse_integer(word).value_or(0) > 0) {
            set("font-weight", word);
        } else if (word == "small-caps") {
            set("font-variant", word);
        } else if (word.ends_with("condensed") || word.ends_with("expanded")) {
            set("font-stretch", word);
        } else if (word != "normal") {
            set("font-size", split(word, '/').front());
            if (contains(word, "/"))
                set("line-height", split(word, '/').back());
            set("font-family", rest);
            break;
        }
    }
    return parts;
}

/// Replaces each call of `function`, innermost first, by what `result` makes of its arguments.
template <typename Result>
void replace_calls(std::string& text, std::string_view function, const Result& result) {
    constexpr std::size_t longest = 1 << 16; // Variables made of variables can double at each step.
    for (std::size_t start = text.size();
         start > 0 && (start = text.rfind(function, start - 1)) != npos;) {
        std::string_view rest = std::string_view(text).substr(start + function.size());
        std::string_view arguments = take_until(rest, ")");
        const std::string_view first = trim(take_until(arguments, ","));
        const std::string replacement(result(first, trim(arguments)));
        text.replace(start, text.size() - rest.size() - start,
                     text.size() < longest ? replacement : "");
    }
}

} // namespace

std::string_view take_until(std::string_view& text, std::string_view delimiters) {
    const std::string_view taken = text.substr(0, find_outside_brackets(text, delimiters));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view delimiters) {
    std::vector<std::string_view> pieces;
    while (!text.empty())
        if (const std::string_view piece = trim(take_until(text, delimiters)); !piece.empty())
            pieces.push_back(piece);
    return pieces;
}

std::optional<Call> parse_call(std::string_view text) {
    const std::size_t open = text.find('(');
    if (open == npos || !text.ends_with(')'))
        return std::nullopt;
    return Call{text.substr(0, open), trim(text.substr(open + 1, text.size() - open - 2))};
}

std::optional<double> parse_angle(std::string_view text) {
    static const std::map<std::string_view, double> units{
        {"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}};
    const auto number = take_number(text);
    return number && units.contains(text) ? std::optional(*number * units.at(text)) : std::nullopt;
}

std::string blank_comments(std::string_view text) {
    std::string blanked(text);
    for (std::size_t start = 0; (start = blanked.find("/*", start)) != npos;) {
        const std::size_t close = blanked.find("*/", start + 2);
        for (const std::size_t end = close == npos ? blanked.size() : close + 2; start < end;
             ++start)
            blanked[start] = blanked[start] == '\n' ? '\n' : ' ';
    }
    return blanked;
}

std::vector<Declaration> parse_declarations(std::string_view text) {
    const std::string blanked = blank_comments(text);
    std::vector<Declaration> declarations;
    for (std::string_view value : split_outside_brackets(blanked, ";")) {
        const std::string_view property = trim(take_until(value, ":"));
        const std::size_t bang = find_outside_brackets(value, "!");
        // Custom properties are the only names whose case matters.
        Declaration declaration{property.starts_with("--") ? std::string(property)
                                                           : to_lower(property),
                                std::string(trim(value.substr(0, bang))), bang != npos};
        if (!declaration.property.empty() && !declaration.value.empty())
            declarations.push_back(std::move(declaration));
    }
    return declarations;
}

std::string write_declarations(const std::vector<Declaration>& declarations) {
    std::string text;
    for (const Declaration& declaration : declarations)
        text += (text.empty() ? "" : ";") + declaration.property + ':' + declaration.value;
    return text;
}

std::string property_of(const Node& element, std::string_view property) {
    std::string value(element.get(property));
    if (contains(element.get("style"), property))
        for (Declaration& declaration : parse_declarations(element.get("style")))
            if (declaration.property == property)
                value = std::move(declaration.value);
    return value;
}

std::string take_property(Node& element, std::string_view property) {
    std::string value = property_of(element, property);
    element.take(property);
    if (contains(element.get("style"), property)) {
        std::vector<Declaration> style = parse_declarations(element.get("style"));
        std::erase_if(style, [&](const Declaration& each) { return each.property == property; });
        element.attributes["style"] = write_declarations(style);
    }
    return value;
}

std::string background_of(const Node& root) {
    std::string colour;
    for (const Declaration& declaration : parse_declarations(root.get("style")))
        if (is_one_of(declaration.property, {"background", "background-color"}))
            colour = declaration.value;
    return colour;
}

std::vector<Declaration> expand_shorthand(const Declaration& declaration, int line) {
    if (declaration.property == "font")
        return expand_font(declaration, line);
    if (declaration.property == "marker")
        return {{"marker-start", declaration.value},
                {"marker-mid", declaration.value},
                {"marker-end", declaration.value}};
    return {declaration};
}

std::optional<std::string> resolve_functions(std::string value, const Attributes& variables,
                                             bool is_dark) {
    // Stands for an undefined variable until it is known whether a fallback or a choice drops it.
    static constexpr std::string_view undefined = "\x01";
    replace_calls(value, "var(", [&](std::string_view name, std::string_view fallback) {
        const auto known = variables.find(name);
        return known != variables.end() ? std::string_view(known->second)
               : fallback.empty()       ? undefined
                                        : fallback;
    });
    replace_calls(value, "light-dark(", [&](std::string_view light, std::string_view dark) {
        return is_dark ? dark : light;
    });
    return contains(value, undefined) ? std::nullopt : std::optional(std::move(value));
}

} // namespace figrender::css
