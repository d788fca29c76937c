#include "css/cascade.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace figrender::css {
namespace {

bool has_attribute_form(std::string_view name) {
    const bool is_a_name =
        std::ranges::all_of(name, [](char c) { return is_ascii_letter(c) || c == '-'; });
    return is_a_name &&
           (is_text_property(name) || is_paint_property(name) ||
            is_one_of(name, {"opacity", "display", "filter", "mask", "clip-path", "stop-color",
                             "stop-opacity", "flood-color", "flood-opacity"}));
}

bool does_nothing_when_still(std::string_view property) {
    return property.starts_with("--") || property.starts_with("-inkscape") ||
           contains(property, "animation") || contains(property, "transition") ||
           is_one_of(property, {"color-scheme", "will-change"});
}

/// What an element passes on to its children.
struct Scope {
    std::shared_ptr<const Attributes> variables = std::make_shared<Attributes>();
    bool is_dark = false;
};

class Cascade {
public:
    Cascade(std::vector<Rule> rules, Findings& findings)
        : rules_(std::move(rules)), findings_(findings) {
        std::ranges::stable_sort(rules_, {},
                                 [](const Rule& rule) { return rule.selector.specificity(); });
        for (const Rule& rule : rules_)
            by_key_[rule.selector.key()].push_back(&rule);
    }

    /// Returns the interactive rules that could apply.
    std::string apply(Node& root) {
        // All matching comes first, since selectors must see the attributes as they were written.
        if (!rules_.empty())
            for (const Element& element : list_elements(root))
                match(element);
        apply(root, {});
        std::string interactive;
        for (const Rule* rule : interactive_)
            interactive += rule->as_written;
        return interactive;
    }

private:
    void match(const Element& element) {
        std::set<const Rule*> candidates;
        for (const std::string& key : Selector::keys_of(*element.node))
            if (const auto found = by_key_.find(key); found != by_key_.end())
                candidates.insert(found->second.begin(), found->second.end());
        for (const Rule* rule : candidates) {
            if (!rule->selector.matches(element))
                continue;
            if (rule->problem)
                findings_.add(*rule->problem);
            else if (!rule->selector.is_interactive())
                matches_[element.node].push_back(rule);
            else if (!element.node->is_html())
                interactive_.insert(rule);
        }
    }

    void apply(Node& element, const Scope& parent) {
        const std::vector<Declaration> declarations = declarations_of(element);
        const Scope scope = scope_of(declarations, parent);
        if (!element.is_html())
            resolve_attributes(element, scope);
        std::vector<Declaration> remaining;
        for (const Declaration& declaration : declarations) {
            note_animation(element, declaration);
            const auto value =
                resolve_functions(declaration.value, *scope.variables, scope.is_dark);
            if (!value || does_nothing_when_still(declaration.property))
                continue;
            findings_.attempt([&] {
                for (Declaration& part :
                     expand_shorthand({declaration.property, *value}, element.line)) {
                    if (has_attribute_form(part.property) && !element.is_html())
                        element.attributes[part.property] = std::move(part.value);
                    else
                        remaining.push_back(std::move(part));
                }
            });
        }
        if (!remaining.empty())
            element.attributes["style"] = write_declarations(remaining);
        for (Node& child : element.children)
            if (child.is_element())
                apply(child, scope);
    }

    /// The weakest first.
    std::vector<Declaration> declarations_of(Node& element) const {
        std::vector<Declaration> declarations;
        if (const auto matched = matches_.find(&element); matched != matches_.end())
            for (const Rule* rule : matched->second)
                declarations.insert(declarations.end(), rule->declarations->begin(),
                                    rule->declarations->end());
        if (const auto style = element.take("style"))
            for (Declaration& declaration : parse_declarations(*style))
                declarations.push_back(std::move(declaration));
        std::stable_partition(declarations.begin(), declarations.end(),
                              [](const Declaration& each) { return !each.important; });
        return declarations;
    }

    static Scope scope_of(const std::vector<Declaration>& declarations, Scope scope) {
        Attributes own;
        for (const auto& [property, value, important] : declarations) {
            if (property.starts_with("--"))
                own[property] = value;
            else if (property == "color-scheme")
                scope.is_dark = contains(value, "dark") && !contains(value, "light");
        }
        if (own.empty())
            return scope;
        // One may be defined by another that comes later, so go round a few times.
        constexpr int rounds = 4;
        Attributes variables = *scope.variables;
        for (int round = 0; round < rounds; ++round)
            for (const auto& [name, value] : own)
                if (auto resolved = resolve_functions(value, variables, scope.is_dark))
                    variables[name] = std::move(*resolved);
        return {std::make_shared<const Attributes>(std::move(variables)), scope.is_dark};
    }

    static void resolve_attributes(Node& element, const Scope& scope) {
        // Browsers ignore these as attributes; later steps must see only the property.
        for (const char* ignored : {"font", "text-transform", "text-shadow"})
            element.take(ignored);
        for (auto& [name, value] : element.attributes)
            if (value.ends_with(')') && has_attribute_form(name))
                value =
                    resolve_functions(value, *scope.variables, scope.is_dark).value_or("inherit");
    }

    void note_animation(const Node& element, const Declaration& declaration) {
        if (is_one_of(declaration.property, {"animation", "animation-name"}) &&
            declaration.value != "none" && !std::exchange(has_noted_animation_, true))
            findings_.add(
                {Severity::note,
                 {.line = element.line},
                 "an animation was left out, so the picture is as it is before that starts",
                 "to keep it, list the file under `copy`"});
    }

    std::vector<Rule> rules_;
    Findings& findings_;
    std::unordered_map<std::string, std::vector<const Rule*>> by_key_;
    std::unordered_map<const Node*, std::vector<const Rule*>> matches_;
    std::set<const Rule*> interactive_;
    bool has_noted_animation_ = false;
};

} // namespace

std::vector<FontFaceRule> apply_styles(Node& root, Findings& findings) {
    const auto is_style = [](const Node& node) { return node.local_name() == "style"; };
    Stylesheet sheet;
    for_each_element(root, [&](const Node& element) {
        if (is_style(element))
            findings.attempt([&] { sheet.read(element, findings); });
    });
    const std::string interactive = Cascade(std::move(sheet.rules), findings).apply(root);
    for_each_element(root, [&](Node& element) { std::erase_if(element.children, is_style); });
    if (!interactive.empty())
        root.children.push_back({"style", {}, {svg::character_data(interactive)}});
    return std::move(sheet.font_faces);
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

} // namespace figrender::css
