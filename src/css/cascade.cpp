#include "css/cascade.hpp"

#include "base/colour.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "css/colours.hpp"
#include "svg/geometry.hpp"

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
                             "stop-opacity", "flood-color", "flood-opacity", "lighting-color"}));
}

bool does_nothing_when_still(std::string_view property) {
    return property.starts_with("--") || property.starts_with("-inkscape") ||
           contains(property, "animation") || contains(property, "transition") ||
           is_one_of(property, {"color-scheme", "will-change"});
}

/// What an element passes on to its children.
struct Scope {
    std::shared_ptr<const Attributes> variables = std::make_shared<Attributes>();
    ColourContext colours;

    /// A fill or stroke that is worked out from `currentColor`, and so anew wherever that changes.
    Attributes derived_paints;
};

/// `value` with pixels in the place of each length in `rem`.
std::string without_rems(std::string value, double root_font_size) {
    static const Pattern length(R"((?<![\w#.-])(-?[\d.]++)rem\b)");
    if (!contains(value, "rem"))
        return value;
    return length.replace_in(value, [&](const Match& match) {
        return format_number(parse_number(match[1]).value_or(0) * root_font_size) + "px";
    });
}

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
        apply(root, {}, true);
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

    void apply(Node& element, const Scope& parent, bool is_root = false) {
        std::vector<Declaration> declarations = declarations_of(element);
        Scope scope = scope_of(element, declarations, parent);
        pass_on_derived_paints(element, declarations, scope, parent);
        if (!element.is_html())
            resolve_attributes(element, scope, parent);
        std::vector<Declaration> remaining;
        for (const Declaration& declaration : declarations) {
            note_animation(element, declaration);
            if (does_nothing_when_still(declaration.property))
                continue;
            const auto value = resolve(element, declaration, scope, parent);
            if (!value)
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
        if (is_root)
            root_font_size_ =
                svg::length_in(element, "font-size", root_font_size_, root_font_size_);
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

    static Scope scope_of(const Node& element, const std::vector<Declaration>& declarations,
                          const Scope& parent) {
        Scope scope = parent;
        Attributes own;
        std::string_view colour = element.get("color");
        for (const auto& [property, value, important] : declarations) {
            if (property.starts_with("--"))
                own[property] = value;
            else if (property == "color-scheme")
                scope.colours.is_dark = contains(value, "dark") && !contains(value, "light");
            else if (property == "color")
                colour = value;
        }
        if (!own.empty())
            scope.variables = with_variables(*scope.variables, own, scope.colours.is_dark);
        if (!colour.empty()) {
            const auto value =
                resolve_functions(std::string(colour), *scope.variables, scope.colours.is_dark);
            const auto plain = resolve_colours("color", value.value_or(""), scope.colours);
            if (plain && parse_css_colour(*plain))
                scope.colours.current = *plain;
        }
        return scope;
    }

    static void pass_on_derived_paints(const Node& element, std::vector<Declaration>& declarations,
                                       Scope& scope, const Scope& parent) {
        for (const std::string property : {"fill", "stroke"}) {
            const auto own = std::ranges::find(declarations.rbegin(), declarations.rend(), property,
                                               &Declaration::property);
            const std::string written(own == declarations.rend() ? element.get(property)
                                                                 : own->value);
            const std::string value =
                resolve_functions(written, *scope.variables, scope.colours.is_dark).value_or("");
            if (value.ends_with(')') && contains(to_lower(value), "currentcolor"))
                scope.derived_paints[property] = value;
            else if (!value.empty())
                scope.derived_paints.erase(property);
            else if (scope.colours.current != parent.colours.current &&
                     scope.derived_paints.contains(property))
                declarations.push_back({property, scope.derived_paints[property]});
        }
    }

    static std::shared_ptr<const Attributes> with_variables(Attributes variables,
                                                            const Attributes& own, bool is_dark) {
        // One may be defined by another that comes later, so go round a few times.
        constexpr int rounds = 4;
        for (int round = 0; round < rounds; ++round)
            for (const auto& [name, value] : own)
                if (auto resolved = resolve_functions(value, variables, is_dark))
                    variables[name] = std::move(*resolved);
        return std::make_shared<const Attributes>(std::move(variables));
    }

    /// Nothing if a browser would ignore it.
    std::optional<std::string> resolve(const Node& element, const Declaration& declaration,
                                       const Scope& scope, const Scope& parent) {
        const std::string& property = declaration.property;
        auto value = resolve_functions(declaration.value, *scope.variables, scope.colours.is_dark);
        if (!value)
            return std::nullopt;
        value = without_rems(std::move(*value), root_font_size_);
        if (!takes_colours(property))
            return value;
        if (stands_for_no_colour(*value))
            return std::nullopt;
        ColourContext context = scope.colours;
        if (property == "color")
            context.current = parent.colours.current;
        if (auto plain = resolve_colours(property, *value, context))
            return plain;
        findings_.add({Severity::warning,
                       {.line = element.line},
                       "figrender cannot work out the colour " + *value +
                           ", so it stays as it is on a dark page and cannot be exported",
                       "write it as #RRGGBB"});
        return value;
    }

    void resolve_attributes(Node& element, const Scope& scope, const Scope& parent) {
        // Browsers ignore these as attributes; later steps must see only the property.
        for (const char* ignored : {"font", "text-transform", "text-shadow"})
            element.take(ignored);
        if (svg::is_animation(element)) // Its `fill` is no colour.
            return;
        for (auto& [name, value] : element.attributes) {
            if (has_attribute_form(name) && (value.ends_with(')') || takes_colours(name)))
                value = resolve(element, {name, value}, scope, parent).value_or("inherit");
            else if (value.ends_with("rem") && !svg::holds_words(name))
                value = without_rems(value, root_font_size_);
        }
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
    double root_font_size_ = svg::default_font_size;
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
