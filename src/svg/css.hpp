#pragma once

// The part of CSS that static SVG uses. What lies outside it is refused, never guessed at.

#include <string>
#include <string_view>
#include <vector>

namespace figrender::svg {

struct Declaration {
    std::string property;
    std::string value;
    bool important = false;
};

/// One element's part of a selector, such as `text.label#total`.
struct Compound {
    std::string type; ///< Empty for any.
    std::string id;
    std::vector<std::string> classes;
    bool is_root = false;
    bool is_direct_child = false; ///< Of the compound before it, rather than any descendant.
};

struct Rule {
    std::vector<Compound> selector;
    std::vector<Declaration> declarations;
};

struct Stylesheet {
    std::vector<Rule> rules;
    std::string
        interactive; ///< `:hover` rules and their like, which leave the still picture alone.
};

/// The contents of a `style` attribute, with the `font` and `marker` shorthands expanded.
/// Both parsers throw InputError, counting lines from `line`.
std::vector<Declaration> parse_declarations(std::string_view text, int line);

void parse_stylesheet(std::string_view text, int line, Stylesheet& into);

} // namespace figrender::svg
