#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender::svg {

using Attributes = std::map<std::string, std::string, std::less<>>;

/// What the names of the HTML elements in a `<foreignObject>` start with.
inline constexpr std::string_view html_prefix = "html:";

/// Where a node is in the text that was parsed, as offsets. The content is what lies between the
/// tags of an element or the brackets of a CDATA section. That of `<br/>` is at its end.
struct Extent {
    std::size_t start = 0;
    std::size_t content_start = 0;
    std::size_t content_end = 0;
    std::size_t end = 0;
};

/// An element, or (with no name) character data.
struct Node {
    std::string name;
    Attributes attributes;
    std::vector<Node> children;
    std::string text;
    int line = 0; ///< In the source; 0 for what figrender made.
    Extent extent;

    bool is_element() const { return !name.empty(); }
    bool is_html() const { return name.starts_with(html_prefix); }
    std::string_view local_name() const {
        return std::string_view(name).substr(is_html() ? html_prefix.size() : 0);
    }
    bool has(std::string_view attribute) const { return attributes.contains(attribute); }

    /// Empty if the attribute is absent.
    std::string_view get(std::string_view attribute) const;

    /// Removes an attribute and returns it.
    std::optional<std::string> take(std::string_view attribute);
};

/// Whether an attribute's value is a name or a user's words, and never a style or a length.
bool holds_words(std::string_view attribute);

/// Without the characters that XML cannot hold: U+FFFE, U+FFFF and most control characters.
std::string xml_characters(std::string_view text);

Node character_data(std::string text);

/// Whether it needs an extension that no browser has, as the branch with Illustrator's own data
/// does.
bool needs_extension(const Node& node);

bool has_class(const Node& node, std::string_view name);
bool is_animation(const Node& node);

/// All the character data below `node`.
std::string text_of(const Node& node);

/// That of each `<text>` and HTML label that has any. Fallbacks, and what is only for some
/// languages, are left out.
std::vector<std::string> labels_in(const Node& picture);

/// Calls `visit` on each element, parents first. It may change the children of what it is given.
template <typename Tree, typename Visit>
void for_each_element(Tree& node, const Visit& visit) {
    if (!node.is_element())
        return;
    visit(node);
    for (auto& child : node.children)
        for_each_element(child, visit);
}

/// Throws an InputError that names the element and its line; the caller knows the file.
[[noreturn]] void reject(const Node& element, const std::string& problem, const std::string& hint);

} // namespace figrender::svg
