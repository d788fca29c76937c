#include "typeset/still.hpp"

#include "base/strings.hpp"
#include "svg/ids.hpp"

#include <algorithm>
#include <utility>

namespace figrender::typeset {
namespace {

bool is_never_drawn(const Node& node) {
    const bool is_empty_flow = node.name == "flowRoot" && trim(text_of(node)).empty();
    return needs_extension(node) || is_empty_flow || is_one_of(node.name, {"font", "font-face"});
}

/// Browsers ignore `requiredFeatures`, so the first branch is taken.
void choose_branch(Node& element) {
    if (element.name != "switch" || std::ranges::any_of(element.children, [](const Node& child) {
            return child.has("systemLanguage");
        }))
        return;
    bool is_chosen = false;
    std::erase_if(element.children, [&](const Node& child) {
        return !is_one_of(child.name, {"title", "desc"}) && std::exchange(is_chosen, true);
    });
    element.name = "g";
}

void drop_scripts(Node& element, Findings& findings) {
    const auto warn = [&](int line) {
        findings.add({Severity::warning,
                      {.line = line},
                      "a script was left out, as a browser leaves it out of an image",
                      "remove it from the source (in PlantUML, `!pragma svginteractive`)"});
        return true;
    };
    std::erase_if(element.children, [&](const Node& child) {
        return child.local_name() == "script" && warn(child.line);
    });
    std::erase_if(element.attributes, [&](const auto& attribute) {
        std::string value = to_lower(attribute.second.substr(0, 64));
        std::erase_if(value, is_ascii_space);
        const bool is_script = to_lower(attribute.first).starts_with("on") ||
                               (is_one_of(attribute.first, {"href", "to", "from", "values"}) &&
                                contains(value, "javascript:"));
        return is_script && warn(element.line);
    });
}

void check_self_contained(Node& element) {
    if (element.has("systemLanguage"))
        reject(element, "has systemLanguage, so readers would see different pictures",
               "keep one file for each language, such as name.en.svg and name.zh.svg");
    if (element.name == "flowRoot")
        reject(element, "is flowed text, which browsers do not draw",
               "in Inkscape, choose Text > Convert to Text");
    // Of a label, only the text reaches the output.
    if (element.is_html())
        return;
    rewrite_references(element, [&](std::string_view reference) {
        if (!reference.starts_with('#') &&
            !(reference.starts_with("data:") && element.name != "use"))
            reject(element,
                   "refers to " + quote_string(reference) + ", which is outside the picture",
                   "embed it as a data: URI; a browser loads nothing for an SVG shown as an image");
        return std::string(reference);
    });
}

} // namespace

void keep_still_picture(Node& root, Findings& findings) {
    // draw.io's whole editable file, and the name of the machine that saved it.
    root.take("content");
    root.take("host");
    for_each_element(root, [&](Node& element) {
        std::erase_if(element.children, is_never_drawn);
        drop_scripts(element, findings);
        choose_branch(element);
        element.take("requiredFeatures");
        findings.attempt([&] { check_self_contained(element); });
    });
}

} // namespace figrender::typeset
