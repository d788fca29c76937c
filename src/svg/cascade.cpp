#include "svg/cascade.hpp"

#include "base/strings.hpp"
#include "svg/css.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace figrender::svg {
namespace {

bool has_attribute_form(std::string_view name) {
    const bool is_a_name = std::all_of(name.begin(), name.end(),
                                       [](char c) { return is_ascii_letter(c) || c == '-'; });
    return is_a_name &&
           (is_text_property(name) || is_paint_property(name) ||
            is_one_of(name, {"opacity", "display", "filter", "mask", "clip-path", "stop-color",
                             "stop-opacity", "flood-color", "flood-opacity"}));
}

bool matches(const Compound& compound, const Node& element, bool is_root) {
    if ((!compound.type.empty() && compound.type != element.name) ||
        (compound.is_root && !is_root) ||
        (!compound.id.empty() && compound.id != element.get("id")))
        return false;
    const auto classes = words(element.get("class"));
    return std::all_of(
        compound.classes.begin(), compound.classes.end(), [&](const std::string& wanted) {
            return std::find(classes.begin(), classes.end(), wanted) != classes.end();
        });
}

/// `path` runs from the root to the element. Tracking every place where the selector so far can
/// end avoids backtracking, which is exponential.
bool matches(const std::vector<Compound>& selector, std::span<const Node* const> path) {
    if (!matches(selector.back(), *path.back(), path.size() == 1))
        return false;
    std::vector<bool> ends_at(path.size());
    for (const Compound& compound : selector) {
        bool at_parent = false;
        bool at_ancestor = false;
        for (std::size_t i = 0; i < path.size(); ++i) {
            const bool may_follow = &compound == selector.data() ||
                                    (compound.is_direct_child ? at_parent : at_ancestor);
            at_parent = ends_at[i];
            at_ancestor |= at_parent;
            ends_at[i] = may_follow && matches(compound, *path[i], i == 0);
        }
    }
    return ends_at.back();
}

std::tuple<int, std::size_t, int> specificity(const Rule& rule) {
    std::tuple<int, std::size_t, int> counts;
    for (const Compound& compound : rule.selector) {
        std::get<0>(counts) += compound.id.empty() ? 0 : 1;
        std::get<1>(counts) += compound.classes.size() + (compound.is_root ? 1 : 0);
        std::get<2>(counts) += compound.type.empty() ? 0 : 1;
    }
    return counts;
}

void cascade(Node& element, const std::vector<Rule>& rules, std::vector<const Node*>& path) {
    path.push_back(&element);
    std::vector<Declaration> declarations;
    for (const Rule& rule : rules)
        if (matches(rule.selector, path))
            declarations.insert(declarations.end(), rule.declarations.begin(),
                                rule.declarations.end());
    if (const auto style = element.take("style"))
        for (Declaration& declaration : parse_declarations(*style, element.line))
            declarations.push_back(std::move(declaration));
    std::stable_partition(declarations.begin(), declarations.end(),
                          [](const Declaration& each) { return !each.important; });

    // Browsers ignore these as attributes; later steps must see only the property.
    for (const char* ignored : {"font", "text-transform", "text-shadow"})
        element.take(ignored);
    std::vector<std::string> remaining;
    for (const Declaration& declaration : declarations) {
        if (has_attribute_form(declaration.property))
            element.attributes[declaration.property] = declaration.value;
        else if (!declaration.property.starts_with("-inkscape"))
            remaining.push_back(declaration.property + ':' + declaration.value);
    }
    if (!remaining.empty())
        element.attributes["style"] = join(remaining, ";");

    for (Node& child : element.children)
        if (child.is_element())
            cascade(child, rules, path);
    path.pop_back();
}

} // namespace

void apply_styles(Node& root) {
    Stylesheet sheet;
    for_each_element(root, [&](const Node& element) {
        if (element.name != "style")
            return;
        if (!is_one_of(element.get("media"), {"", "all", "screen"}))
            reject(element, "depends on the reader's medium, which a fixed picture cannot follow",
                   "remove its media attribute");
        parse_stylesheet(text_of(element), element.line, sheet);
    });
    for_each_element(root, [](Node& element) {
        std::erase_if(element.children, [](const Node& child) { return child.name == "style"; });
    });
    std::stable_sort(sheet.rules.begin(), sheet.rules.end(),
                     [](const Rule& a, const Rule& b) { return specificity(a) < specificity(b); });
    std::vector<const Node*> path;
    cascade(root, sheet.rules, path);
    if (!sheet.interactive.empty())
        root.children.push_back({"style", {}, {character_data(sheet.interactive)}});
}

bool is_text_property(std::string_view name) {
    return name.starts_with("font-") || name.starts_with("text-") ||
           name.starts_with("white-space") ||
           is_one_of(name, {"letter-spacing", "word-spacing", "dominant-baseline",
                            "alignment-baseline", "baseline-shift", "direction", "unicode-bidi",
                            "writing-mode", "line-height", "xml:space"});
}

bool is_paint_property(std::string_view name) {
    return name.starts_with("fill") || name.starts_with("stroke") || name.starts_with("marker-") ||
           is_one_of(name, {"color", "visibility", "paint-order", "clip-rule", "shape-rendering"});
}

} // namespace figrender::svg
