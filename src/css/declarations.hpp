#pragma once

// CSS's declarations and values.

#include "svg/tree.hpp"

namespace figrender::css {

using svg::Attributes;
using svg::Node;

struct Declaration {
    std::string property;
    std::string value;
    bool important = false;
};

/// The contents of a `style` attribute or a rule.
std::vector<Declaration> parse_declarations(std::string_view text);

std::string write_declarations(const std::vector<Declaration>& declarations);

/// The value that an element's `style` gives a property, or else its attribute of that name.
std::string property_of(const Node& element, std::string_view property);

/// The same, and removes both.
std::string take_property(Node& element, std::string_view property);

/// The colour that the root's style gives it, which only browsers paint. Empty if there is none.
std::string background_of(const Node& root);

/// What `font` and `marker` stand for; any other declaration is itself. Throws InputError.
std::vector<Declaration> expand_shorthand(const Declaration& declaration, int line);

/// `value` with each `var()` replaced, and each `light-dark()` by one of its colours. Nothing if a
/// variable is undefined and has no fallback.
std::optional<std::string> resolve_functions(std::string value, const Attributes& variables,
                                             bool is_dark);

/// `name(arguments)`
struct Call {
    std::string_view name;
    std::string_view arguments;
};

/// Nothing unless the whole of `text` is one.
std::optional<Call> parse_call(std::string_view text);

/// In degrees, which a bare number is taken for.
std::optional<double> parse_angle(std::string_view text);

/// Comments become spaces, so that lines keep their numbers.
std::string blank_comments(std::string_view text);

/// Removes the text up to the next delimiter that is outside quotes and brackets, and the
/// delimiter, and returns the former.
std::string_view take_until(std::string_view& text, std::string_view delimiters);

/// The pieces between such delimiters, trimmed, and without the empty ones.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view delimiters);

} // namespace figrender::css
