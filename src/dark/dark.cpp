#include "dark/dark.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "dark/backdrops.hpp"
#include "dark/backing.hpp"
#include "dark/darkness_signs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace figrender::dark {
namespace {

struct Recolouring {
    std::string property;
    std::string light;
    std::string dark;

    bool is_blend() const { return property == "mix-blend-mode"; }

    /// Such a property cannot be written as an attribute.
    bool is_in_style() const { return property == "background" || is_blend(); }
};

/// Makes one change to an element.
using Apply = std::function<void(Node&, const Recolouring&)>;

/// The flood of a filter that only puts a colour behind text, as PlantUML's `<back:…>` does.
const Node* highlight_in(const Node& filter) {
    const auto& steps = filter.children;
    const bool is_highlight = filter.name == "filter" && steps.size() == 2 &&
                              steps[0].name == "feFlood" && steps[1].get("in") == "SourceGraphic";
    return is_highlight ? &steps.front() : nullptr;
}

/// Gives the empty frame round each highlighted text the colour that its filter paints there.
void fill_highlights(const Node& root, std::vector<Painted>& paintwork) {
    std::map<std::string, std::string_view, std::less<>> colours;
    for_each_element(root, [&](const Node& filter) {
        if (const Node* flood = highlight_in(filter))
            colours[fmt::format("url(#{})", filter.get("id"))] = flood->get("flood-color");
    });
    for (Painted& painted : paintwork)
        if (const auto found = colours.find(painted.filter);
            found != colours.end() && painted.fill == "none")
            painted.fill = found->second;
}

/// Light colours vanish under a blend that darkens, so in the dark it must lighten.
std::optional<Recolouring> opposite_blend(const Node& element) {
    static const svg::Attributes opposites{
        {"multiply", "screen"}, {"darken", "lighten"}, {"color-burn", "color-dodge"}};
    const auto found = opposites.find(css::property_of(element, "mix-blend-mode"));
    if (found == opposites.end())
        return std::nullopt;
    return Recolouring{"mix-blend-mode", found->first, found->second};
}

bool uses_current_colour(const Node& root) {
    bool uses = false;
    for_each_element(root, [&](const Node& element) {
        for (const char* property : {"fill", "stroke", "stop-color"})
            uses |= to_lower(element.get(property)) == "currentcolor";
    });
    return uses;
}

/// A glyph is sampled in its middle, and a whole line near its ends too.
std::vector<Backdrop> backdrops_under(const Painted& text, const Backdrops& backdrops) {
    const auto samples =
        text.kind == Painted::Kind::text ? std::vector{0.05, 0.5, 0.95} : std::vector{0.5};
    std::vector<Backdrop> under;
    for (const shapes::Contour& contour : text.contours) {
        const Rect box = shapes::bounds_of(contour.points);
        for (const double along : samples)
            for (const Backdrop& each : backdrops.at({box.x + along * box.width, box.centre().y}))
                if (under.empty() || under.back().light.rgb() != each.light.rgb())
                    under.push_back(each);
    }
    return under;
}

/// Decides the dark colour of each part of a picture.
class Darkener {
public:
    Darkener(const Overrides& overrides, Apply apply)
        : palette_(overrides), apply_(std::move(apply)) {}

    void darken(Node& root) {
        std::vector<Painted> paintwork = shapes::paintwork_of(root);
        fill_highlights(root, paintwork);
        Backdrops backdrops(root, palette_);
        DarknessSigns signs;
        for (const Painted& painted : paintwork) {
            signs.note(painted, backdrops);
            const bool is_stroke_of_text = painted.node->has(ink_attribute);
            if (is_ink(painted) || is_stroke_of_text)
                choose_ink(painted, backdrops);
            else if (painted.kind == Painted::Kind::image)
                choose_backing(painted, paintwork, backdrops);
            if (!painted.is_text() && !is_stroke_of_text)
                backdrops.paint(painted, painted.node->has(picture_attribute));
        }
        if (signs.is_dark_already(view_box(root).value_or(Rect{}), backdrops))
            return;

        // The default black must be written to be changed.
        root.attributes.try_emplace("fill", "black");
        if (uses_current_colour(root))
            root.attributes.try_emplace("color", "black");
        recolour_below(root, "black", "none");
        const std::string background = css::background_of(root);
        if (const auto paper = parse_css_colour(background))
            apply_(root, {"background", background, to_css(palette_(*paper))});
    }

private:
    void choose_ink(const Painted& text, const Backdrops& backdrops) {
        const std::string& paint = !text.is_text() && text.fill == "none" ? text.stroke : text.fill;
        const auto light = parse_css_colour(paint);
        if (!light)
            return;
        const std::vector<Backdrop> under = backdrops_under(text, backdrops);
        const Ink ink = under.empty() ? Ink{*light} : palette_.ink(*light, text.opacity, under);
        inks_[text.node] = {"fill", paint, to_css(ink.colour)};
        if (!ink.is_readable && text.kind == Painted::Kind::glyphs)
            choose_ink_of_letters(text, *light, backdrops);
    }

    /// For a line that runs from the dark paper onto a vivid fill. The letter that lies on both
    /// takes a rim of its own ground with it.
    void choose_ink_of_letters(const Painted& text, const Rgba& light, const Backdrops& backdrops) {
        for (std::size_t i = 0; i < text.contours.size(); ++i) {
            const Rect box = shapes::bounds_of(text.contours[i].points);
            const std::vector<Backdrop> under = backdrops.at(box.centre());
            if (under.empty())
                continue;
            const Node* const letter = &text.node->children[i];
            inks_[letter] = {"fill", text.fill,
                             to_css(palette_.strongest_ink(light, text.opacity, under.front()))};
            const auto is_on_other_ground = [&](Point corner) {
                const std::vector<Backdrop> there = backdrops.at(corner);
                return !there.empty() && there.front().dark.rgb() != under.front().dark.rgb();
            };
            if (std::ranges::any_of(box.corners(), is_on_other_ground))
                rims_[letter] = to_css(under.front().dark);
        }
    }

    void choose_backing(const Painted& image, const std::vector<Painted>& paintwork,
                        const Backdrops& backdrops) {
        if (const auto under = backdrops.at(image.bounds.centre());
            !under.empty() && may_be_see_through(*image.node))
            backings_[image.node] = backing_for(image, paintwork, to_css(under.front().light));
    }

    /// `fill` and `stroke` are what the element inherits in the light picture.
    void recolour_below(Node& element, std::string fill, std::string stroke) {
        fill = element.has("fill") ? element.get("fill") : fill;
        stroke = element.has("stroke") ? element.get("stroke") : stroke;
        if (element.name == "mask" || element.has(picture_attribute)) {
            element.attributes.insert({{"fill", fill}, {"stroke", stroke}});
            return;
        }
        if (highlight_in(element))
            recolour_property(element.children.front(), "flood-color");
        if (const auto blend = opposite_blend(element))
            apply_(element, *blend);
        const auto ink = inks_.find(&element);
        for (const std::string property : {"fill", "stroke", "color", "stop-color"}) {
            const bool is_in_ink = element.has(ink_attribute)
                                       ? element.has(property) && element.get(property) != "none"
                                       : property == "fill";
            if (is_in_ink && ink != inks_.end())
                apply_(element, {property, ink->second.light, ink->second.dark});
            else if (!shapes::is_hidden_text(element))
                recolour_property(element, property);
        }
        if (const auto rim = rims_.find(&element); rim != rims_.end()) {
            // In thousandths of an em.
            element.attributes.insert(
                {{"paint-order", "stroke"}, {"stroke-width", "160"}, {"stroke-linejoin", "round"}});
            apply_(element, {"stroke", "transparent", rim->second});
        }
        if (const auto backing = backings_.find(&element); backing != backings_.end())
            return put_on_backing(element, backing->second);
        for (Node& child : element.children)
            recolour_below(child, fill, stroke);
    }

    void recolour_property(Node& element, const std::string& property) {
        const std::string light(element.get(property));
        if (const auto colour = parse_css_colour(light))
            apply_(element, {property, light, to_css(palette_(*colour))});
    }

    void put_on_backing(Node& image, const Backing& backing) const {
        Node rect = backing_rect(image);
        apply_(rect, {"fill", "transparent", backing.colour});
        image = backed(std::move(image), std::move(rect), backing);
    }

    Palette palette_;
    Apply apply_;
    std::unordered_map<const Node*, Recolouring> inks_;
    std::unordered_map<const Node*, std::string> rims_;
    std::unordered_map<const Node*, Backing> backings_;
};

} // namespace

void recolour(Node& root, const Overrides& overrides) {
    const auto set_colour = [](Node& element, const Recolouring& change) {
        if (!change.is_in_style()) {
            element.attributes[change.property] = change.dark;
            return;
        }
        std::vector<css::Declaration> style = css::parse_declarations(element.get("style"));
        for (css::Declaration& declaration : style)
            if (declaration.property == change.property ||
                declaration.property == change.property + "-color")
                declaration.value = change.dark;
        element.attributes["style"] = css::write_declarations(style);
    };
    Darkener(overrides, set_colour).darken(root);
}

/// Inlined in a page, light-dark() follows that page's colour scheme. As an image the figure is the
/// root of a document of its own, whose media query does. A class is named after its rule, so
/// figures in one page cannot disagree about it.
void follow_page(Node& root, const Overrides& overrides) {
    std::set<std::string> inlined;
    std::set<std::string> as_image;
    const auto add_rule = [&](Node& element, const Recolouring& change) {
        const auto& [property, light, dark] = change;
        const std::string name = "fr" + short_id(property + light + dark, 6);
        const char* const weight = change.is_in_style() ? "!important" : "";
        std::string& classes = element.attributes["class"];
        classes += (classes.empty() ? "" : " ") + name;
        // light-dark() takes only colours.
        if (!change.is_blend())
            inlined.insert(
                fmt::format(".{}{{{}:light-dark({},{}){}}}", name, property, light, dark, weight));
        as_image.insert(fmt::format("svg:root{}.{}{{{}:{}{}}}", &element == &root ? "" : " ", name,
                                    property, dark, weight));
    };
    Darkener(overrides, add_rule).darken(root);
    if (inlined.empty())
        return;
    const std::string sheet = fmt::format("{}@media (prefers-color-scheme:dark){{{}}}",
                                          join({inlined.begin(), inlined.end()}, ""),
                                          join({as_image.begin(), as_image.end()}, ""));
    root.children.push_back({"style", {}, {svg::character_data(sheet)}});
}

void forget_notes(Node& root) {
    for_each_element(root, [](Node& element) {
        element.take(picture_attribute);
        element.take(ink_attribute);
    });
}

} // namespace figrender::dark
