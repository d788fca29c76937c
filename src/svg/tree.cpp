#include "svg/tree.hpp"

#include "base/containers.hpp"
#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace figrender::svg {

std::string_view Node::get(std::string_view attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? std::string_view() : found->second;
}

std::optional<std::string> Node::take(std::string_view attribute) {
    const auto found = attributes.find(attribute);
    if (found == attributes.end())
        return std::nullopt;
    return std::move(attributes.extract(found).mapped());
}

bool holds_words(std::string_view attribute) {
    return is_one_of(attribute, {"href", "title", "id", "class"}) ||
           attribute.starts_with("aria-") || attribute.starts_with("data-");
}

std::string xml_characters(std::string_view text) {
    std::string kept = replace_all(replace_all(text, "\uFFFE", ""), "\uFFFF", "");
    std::erase_if(kept, [](unsigned char c) { return c < 0x20 && c != '\n' && c != '\t'; });
    return kept;
}

Node character_data(std::string text) {
    return {.text = std::move(text)};
}

bool needs_extension(const Node& node) {
    return node.has("requiredExtensions") &&
           !node.get("requiredExtensions").starts_with("http://www.w3.org/");
}

bool has_class(const Node& node, std::string_view name) {
    return node.has("class") && std::ranges::count(words(node.get("class")), name) > 0;
}

bool is_animation(const Node& node) {
    return node.name == "set" || node.name.starts_with("animate");
}

std::vector<std::string> labels_in(const Node& picture) {
    std::vector<std::string> labels;
    for (const Node& child : picture.children) {
        if (!child.is_element() || child.has("systemLanguage"))
            continue;
        if (!is_one_of(child.local_name(), {"text", "foreignObject"}))
            append(labels, labels_in(child));
        else if (const std::string text = text_of(child); !trim(text).empty())
            labels.emplace_back(trim(text));
        if (picture.local_name() == "switch")
            break;
    }
    return labels;
}

std::string text_of(const Node& node) {
    std::string text = node.text;
    for (const Node& child : node.children)
        text += text_of(child);
    return text;
}

void reject(const Node& element, const std::string& problem, const std::string& hint) {
    throw InputError({.line = element.line},
                     '<' + std::string(element.local_name()) + "> " + problem, hint);
}

} // namespace figrender::svg
