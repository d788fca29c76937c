#include "svg/css.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <utility>

namespace figrender::svg {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The first of `wanted` that is outside quotes and parentheses.
std::size_t find_unquoted(std::string_view text, std::string_view wanted) {
    char quote = 0;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\')
            ++i;
        else if (quote != 0)
            quote = c == quote ? '\0' : quote;
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '(' || c == ')')
            depth = std::max(0, depth + (c == '(' ? 1 : -1));
        else if (depth == 0 && wanted.find(c) != npos)
            return i;
    }
    return npos;
}

/// Removes the text up to the next unquoted delimiter, and the delimiter, and returns the former.
std::string_view take_until(std::string_view& text, std::string_view delimiters) {
    const std::string_view taken = text.substr(0, find_unquoted(text, delimiters));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

/// Comments become spaces, so that lines keep their numbers.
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

/// `[style] [variant] [weight] size[/line-height] families`
void expand_font(const Declaration& font, int line, std::vector<Declaration>& into) {
    const bool inherits = font.value == "inherit";
    const auto set = [&](const char* property, std::string_view value) {
        into.push_back({property, std::string(inherits ? "inherit" : value), font.important});
    };
    for (const char* reset :
         {"font-style", "font-variant", "font-weight", "font-stretch", "font-size", "font-family"})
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
            set("font-size", word.substr(0, word.find('/')));
            set("font-family", rest);
            return;
        }
    }
}

/// Browsers forgive a bare number in a `style` attribute, but skip it in a style sheet.
bool lacks_its_unit(const Declaration& declaration) {
    return is_one_of(declaration.property, {"font-size", "letter-spacing", "word-spacing"}) &&
           parse_number(declaration.value).value_or(0) != 0;
}

std::string take_identifier(std::string_view& text) {
    const auto* const end = std::find_if(text.begin(), text.end(), [](char c) {
        return !is_ascii_letter(c) && !is_ascii_digit(c) && c != '-' && c != '_' &&
               static_cast<unsigned char>(c) < 0x80;
    });
    std::string identifier(text.begin(), end);
    text.remove_prefix(identifier.size());
    return identifier;
}

bool read_compound(std::string_view text, Compound& compound) {
    if (text.starts_with('*'))
        text.remove_prefix(1);
    else
        compound.type = take_identifier(text);
    while (!text.empty()) {
        const char kind = text.front();
        text.remove_prefix(1);
        const std::string name = take_identifier(text);
        if (kind == '.' && !name.empty())
            compound.classes.push_back(name);
        else if (kind == '#' && !name.empty())
            compound.id = name;
        else if (kind == ':' && name == "root")
            compound.is_root = true;
        else
            return false;
    }
    return true;
}

std::vector<Compound> parse_selector(std::string_view text, int line) {
    constexpr std::size_t most_compounds = 32;
    const std::string spaced = replace_all(text, ">", " > ");
    std::vector<Compound> selector;
    bool understood = true;
    bool after_child_sign = false;
    for (const std::string_view word : words(spaced)) {
        if (word != ">")
            understood &= read_compound(
                word, selector.emplace_back(Compound{.is_direct_child = after_child_sign}));
        after_child_sign = word == ">";
    }
    if (!understood || after_child_sign || selector.empty() || selector.size() > most_compounds)
        throw InputError({.line = line},
                         "<style> has a selector that figrender cannot apply: " + std::string(text),
                         "use type, class and id selectors, joined by spaces or >");
    return selector;
}

} // namespace

std::vector<Declaration> parse_declarations(std::string_view text, int line) {
    const std::string blanked = blank_comments(text);
    std::vector<Declaration> declarations;
    for (std::string_view rest = blanked; !rest.empty();) {
        std::string_view value = take_until(rest, ";");
        const std::string_view property = trim(take_until(value, ":"));
        const std::size_t bang = find_unquoted(value, "!");
        // Custom properties are the only names whose case matters.
        const Declaration declaration{property.starts_with("--") ? std::string(property)
                                                                 : to_lower(property),
                                      std::string(trim(value.substr(0, bang))), bang != npos};
        if (declaration.property.empty() || declaration.value.empty())
            continue;
        if (declaration.property == "font")
            expand_font(declaration, line, declarations);
        else if (declaration.property == "marker")
            for (const char* place : {"marker-start", "marker-mid", "marker-end"})
                declarations.push_back({place, declaration.value, declaration.important});
        else
            declarations.push_back(declaration);
    }
    return declarations;
}

void parse_stylesheet(std::string_view text, int line, Stylesheet& into) {
    const std::string blanked = blank_comments(text);
    const char* counted = blanked.data();
    for (std::string_view rest = trim(blanked); !rest.empty(); rest = trim(rest)) {
        line +=
            static_cast<int>(std::count(std::exchange(counted, rest.data()), rest.data(), '\n'));
        if (rest.starts_with("@charset") || rest.starts_with("@namespace")) {
            take_until(rest, ";");
            continue;
        }
        if (rest.starts_with('@')) {
            const std::string rule(take_until(rest, " \t\n{;"));
            throw InputError({.line = line},
                             "<style> has " + rule +
                                 ", which a fixed, self-contained picture cannot follow",
                             is_one_of(rule, {"@import", "@font-face"})
                                 ? "remove it; a font file belongs in the project's fonts folder"
                                 : "remove it");
        }
        std::string_view selectors = take_until(rest, "{");
        const std::string_view body = take_until(rest, "}");
        if (contains(body, "{"))
            throw InputError({.line = line}, "<style> has a rule inside a rule",
                             "close the first with }, and write each rule on its own");
        auto declarations = parse_declarations(body, line);
        std::erase_if(declarations, lacks_its_unit);
        while (!selectors.empty()) {
            const std::string_view selector = trim(take_until(selectors, ","));
            if (contains(selector, ":hover") || contains(selector, ":focus") ||
                contains(selector, ":active"))
                into.interactive += std::string(selector) + '{' + std::string(trim(body)) + '}';
            else
                into.rules.push_back({parse_selector(selector, line), declarations});
        }
    }
}

} // namespace figrender::svg
