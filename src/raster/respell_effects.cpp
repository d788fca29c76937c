#include "base/containers.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "raster/respell.hpp"
#include "shapes/placement.hpp"
#include "svg/ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::raster {
namespace {

using svg::Node;

/// The region of a filter or mask that must cut nothing off.
svg::Attributes everywhere(const char* units, const svg::Rect& picture) {
    constexpr double far = 100'000; // Much more would overflow cairo's numbers.
    const svg::Rect region =
        svg::Rect().grown(far).joined(picture.grown(picture.width + picture.height));
    return svg::rect_element(region, {{units, "userSpaceOnUse"}}).attributes;
}

/// The primitives that Filter Effects defines `<feDropShadow>` to stand for.
std::vector<Node> drop_shadow_steps(Node shadow) {
    const auto setting = [&](const char* name, const char* usual) {
        return std::pair(name, shadow.take(name).value_or(usual));
    };
    svg::Attributes input = {{"result", "shadow-input"}};
    if (const auto name = shadow.take("in"))
        input["in"] = *name;
    return {{"feOffset", input},
            {"feGaussianBlur", {setting("stdDeviation", "2")}},
            {"feOffset", {setting("dx", "2"), setting("dy", "2"), {"result", "shadow-shape"}}},
            {"feFlood",
             {setting("flood-color", "black"), setting("flood-opacity", "1"),
              setting("color", "inherit")}},
            {"feComposite", {{"in2", "shadow-shape"}, {"operator", "in"}, {"result", "shadow"}}},
            {"feMerge",
             shadow.attributes,
             {{"feMergeNode", {{"in", "shadow"}}}, {"feMergeNode", {{"in", "shadow-input"}}}}}};
}

void spell_out_drop_shadows(Node& element) {
    if (element.name != "filter")
        return;
    for (Node& primitive : std::exchange(element.children, {})) {
        const auto steps = primitive.name == "feDropShadow" ? drop_shadow_steps(primitive)
                                                            : std::vector{primitive};
        element.children.insert(element.children.end(), steps.begin(), steps.end());
    }
}

/// Browsers have none of these inputs, and take the result before in their place.
void drop_unknown_inputs(Node& primitive) {
    for (const char* input : {"in", "in2"})
        if (is_one_of(primitive.get(input), {"BackgroundImage", "BackgroundAlpha"}))
            primitive.take(input);
}

/// The primitive for a function such as `invert(93%)`. Nothing for one that does not change
/// colours.
std::optional<Node> colour_step(const css::Call& call) {
    const double amount = svg::parse_opacity(call.arguments);
    const double share = std::min(amount, 1.0);
    const auto step = [](const char* type, const std::string& values) {
        return Node{"feColorMatrix", {{"type", type}, {"values", values}}};
    };
    const auto straight = [&](double slope, double start) {
        return step("matrix", fmt::format("{0} 0 0 0 {1} 0 {0} 0 0 {1} 0 0 {0} 0 {1} 0 0 0 1 0",
                                          slope, start));
    };
    if (call.name == "invert")
        return straight(1 - 2 * share, share);
    if (call.name == "brightness")
        return straight(amount, 0);
    if (call.name == "contrast")
        return straight(amount, (1 - amount) / 2);
    if (call.name == "saturate" || call.name == "grayscale")
        return step("saturate", format_number(call.name == "saturate" ? amount : 1 - share));
    if (call.name == "hue-rotate")
        return step("hueRotate", format_number(css::parse_angle(call.arguments).value_or(0)));
    if (call.name != "sepia")
        return std::nullopt;
    const auto brown = [&](double plain, double full) { return std::lerp(plain, full, share); };
    return step("matrix",
                fmt::format("{} {} {} 0 0 {} {} {} 0 0 {} {} {} 0 0 0 0 0 1 0", brown(1, 0.393),
                            brown(0, 0.769), brown(0, 0.189), brown(0, 0.349), brown(1, 0.686),
                            brown(0, 0.168), brown(0, 0.272), brown(0, 0.534), brown(1, 0.131)));
}

/// librsvg applies CSS's functions to linear light, and browsers to sRGB.
void spell_out_filter_functions(Node& root, const svg::Rect& picture) {
    std::map<std::string, Node> filters; // By the functions that they stand for.
    svg::for_each_element(root, [&](Node& element) {
        std::string list;
        const std::string written(element.get("filter"));
        for (const std::string_view function : css::split_outside_brackets(written, ascii_space)) {
            const auto call = css::parse_call(function);
            auto step = call ? colour_step(*call) : std::nullopt;
            if (!step) {
                list.append(function).append(" ");
                continue;
            }
            Node filter{"filter", everywhere("filterUnits", picture), {std::move(*step)}};
            filter.attributes.insert({{"id", fmt::format("figrender-filter-{}", filters.size())},
                                      {"color-interpolation-filters", "sRGB"}});
            list += fmt::format(
                "url(#{}) ",
                filters.try_emplace(std::string(function), filter).first->second.get("id"));
        }
        if (!list.empty())
            element.attributes["filter"] = trim(list);
    });
    for (auto& [function, filter] : filters)
        root.children.push_back(std::move(filter));
}

/// Puts a copy of its shape in the place of each `<use>` in a clip.
void inline_clip_shapes(Node& root) {
    const svg::Targets targets = svg::targets_in(root);
    svg::for_each_element(root, [&](Node& clip) {
        for (Node& use : clip.children) {
            const auto target = clip.name == "clipPath" && use.name == "use"
                                    ? targets.find(use.get("href"))
                                    : targets.end();
            if (target == targets.end() || target->second == &use ||
                !target->second->children.empty())
                continue;
            Node shape = *target->second;
            shape.take("id");
            shape.attributes["transform"] =
                fmt::format("{} translate({} {}) {}", use.get("transform"), length_in(use, "x"),
                            length_in(use, "y"), shape.get("transform"));
            for (const char* property : {"clip-rule", "clip-path", "display", "visibility"})
                if (use.has(property))
                    shape.attributes.emplace(property, use.get(property));
            use = std::move(shape);
        }
    });
}

/// librsvg makes one path of a clip's shapes. So it ignores their own clips, and where two overlap,
/// they may cancel.
bool needs_a_mask(const Node& clip) {
    std::vector<svg::Rect> boxes;
    for (const Node& shape : clip.children) {
        if (!is_one_of(shape.get("clip-path"), {"", "none"}))
            return true;
        const auto contours = shapes::contours_of(shape, {});
        if (contours.empty())
            continue;
        const svg::Matrix matrix = shapes::transform_of(shape, {}).value_or(svg::Matrix());
        const svg::Rect box =
            shapes::bounds_of(transformed(shapes::bounds_of(contours).corners(), matrix));
        if (std::ranges::any_of(boxes, [&](const svg::Rect& other) { return other.overlaps(box); }))
            return true;
        boxes.push_back(box);
    }
    return false;
}

void turn_into_mask(Node& clip, const svg::Rect& picture) {
    Node shapes{"g", {{"transform", std::string(clip.get("transform"))}}, std::move(clip.children)};
    for (Node& shape : shapes.children) {
        const bool is_even_odd =
            (shape.has("clip-rule") ? shape : clip).get("clip-rule") == "evenodd";
        for (const auto& [property, value] : {std::pair("fill", "white"),
                                              {"fill-opacity", "1"},
                                              {"opacity", "1"},
                                              {"stroke", "none"},
                                              {"fill-rule", is_even_odd ? "evenodd" : "nonzero"}})
            shape.attributes[property] = value;
    }
    Node mask{"mask", everywhere("maskUnits", picture), {std::move(shapes)}};
    mask.attributes["id"] = clip.get("id");
    if (clip.has("clipPathUnits"))
        mask.attributes["maskContentUnits"] = clip.get("clipPathUnits");
    clip = std::move(mask);
}

class ClipRespeller {
public:
    explicit ClipRespeller(svg::Findings& findings) : findings_(findings) {}

    void respell(Node& root, const svg::Rect& picture) {
        inline_clip_shapes(root);
        svg::for_each_element(root, [&](Node& clip) {
            if (clip.name != "clipPath")
                return;
            const Clip found{std::string(svg::reference_in(clip.take("clip-path").value_or(""))),
                             needs_a_mask(clip)};
            clips_.emplace('#' + std::string(clip.get("id")), found);
            if (found.is_mask)
                turn_into_mask(clip, picture);
        });
        apply_below(root);
    }

private:
    struct Clip {
        std::string next; ///< What the clip is itself clipped by.
        bool is_mask = false;
    };

    /// Each clip of a chain goes on a group of its own, in the same units.
    void apply_below(Node& element) {
        constexpr int longest_chain = 16; // It may be a cycle.
        for (Node& child : element.children)
            apply_below(child);
        const std::string written(element.get("clip-path"));
        if (css::parse_call(written) && svg::reference_in(written).empty())
            findings_.add(
                cannot_draw(element, "clip-path: " + written, "use a <clipPath> element"));
        auto clip = clips_.find(svg::reference_in(written));
        if (clip == clips_.end() || (!clip->second.is_mask && clip->second.next.empty()))
            return;
        element.take("clip-path");
        for (int i = 0; i < longest_chain && clip != clips_.end(); ++i) {
            Node group{"g",
                       {{clip->second.is_mask ? "mask" : "clip-path", "url(" + clip->first + ')'}}};
            for (const char* outermost : {"id", "transform"})
                if (auto value = element.take(outermost))
                    group.attributes[outermost] = std::move(*value);
            group.children.push_back(std::move(element));
            element = std::move(group);
            clip = clips_.find(clip->second.next);
        }
    }

    svg::Findings& findings_;
    std::map<std::string, Clip, std::less<>> clips_;
};

void check_masks(const Node& element, svg::Findings& findings) {
    const std::string_view mask = element.get("mask");
    if ((css::parse_call(mask) && !svg::reference_in(mask).starts_with('#')) ||
        !is_one_of(css::property_of(element, "mask-image"), {"", "none"}))
        findings.add(
            cannot_draw(element, "an image or a gradient as its mask", "use a <mask> element"));
}

} // namespace

void respell_effects(Node& root, const svg::Rect& picture, svg::Findings& findings) {
    svg::for_each_element(root, [&](Node& element) {
        spell_out_drop_shadows(element);
        drop_unknown_inputs(element);
        check_masks(element, findings);
    });
    spell_out_filter_functions(root, picture);
    ClipRespeller(findings).respell(root, picture);
}

} // namespace figrender::raster
