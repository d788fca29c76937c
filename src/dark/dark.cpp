#include "dark/dark.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "dark/backdrops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace figrender::dark {
namespace {

struct Recolouring {
    std::string property;
    std::string light;
    std::string dark;
};

bool is_ink(const Painted& painted) {
    return painted.kind == Painted::Kind::glyphs ||
           (painted.kind == Painted::Kind::text && !shapes::is_hidden_text(*painted.node));
}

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

/// What shows through such a picture, as round a sprite, must stay as light as it was.
bool may_be_see_through(const Node& image) {
    constexpr std::size_t header = 512;
    constexpr std::size_t colour_type = 25;
    const std::string_view href = image.get("href");
    if (!href.starts_with("data:image/png;base64,"))
        return href.starts_with("data:image/gif") || href.starts_with("data:image/webp");
    const std::string start = from_base64(href.substr(href.find(',') + 1, header)).value_or("");
    return start.size() > colour_type && start[colour_type] > 2;
}

/// Decides the dark colour of each part of a picture.
class Darkener {
public:
    Darkener(const Node& root, const Overrides& overrides) : palette_(overrides) {
        std::vector<Painted> paintwork = shapes::paintwork_of(root);
        fill_highlights(root, paintwork);
        Backdrops backdrops(root, palette_);
        for (const Painted& painted : paintwork) {
            if (is_ink(painted))
                choose_ink(painted, backdrops);
            else if (painted.kind == Painted::Kind::image)
                choose_backing(painted, backdrops);
            if (painted.kind == Painted::Kind::shape || painted.kind == Painted::Kind::image)
                backdrops.paint(painted, painted.node->has(picture_attribute));
        }
        is_dark_ = is_dark_already(root, backdrops);
    }

    /// Calls `apply` with each element and what changes in it.
    template <typename Apply>
    void recolour(Node& root, const Apply& apply) {
        if (is_dark_)
            return;
        for (const char* property : {"fill", "color"})
            if (property == std::string_view("fill") || uses_current_colour(root))
                root.attributes.try_emplace(property, "black");
        recolour_below(root, apply, "black", "none");
        if (const auto paper = parse_css_colour(css::background_of(root)))
            apply(root, {"background", css::background_of(root), to_css(palette_(*paper))});
    }

private:
    static bool uses_current_colour(const Node& root) {
        bool uses = false;
        for_each_element(root, [&](const Node& element) {
            for (const char* property : {"fill", "stroke", "stop-color"})
                uses |= to_lower(element.get(property)) == "currentcolor";
        });
        return uses;
    }

    /// It is if its border is dark, or nearly all of it and no text needs the paper, or if its text
    /// is light with nothing under it.
    bool is_dark_already(const Node& root, const Backdrops& backdrops) const {
        constexpr int steps = 12;
        const Rect box = view_box(root).value_or(Rect{});
        int dark_on_border = 0;
        int pale = 0;
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const auto under =
                    backdrops.at({box.x + box.width * std::lerp(0.005, 0.995, 1.0 * column / steps),
                                  box.y + box.height * std::lerp(0.005, 0.995, 1.0 * row / steps)});
                const double lightness =
                    under.empty() ? 1 : to_oklab(under.front().light).lightness;
                dark_on_border +=
                    lightness < 0.5 && (row % steps == 0 || column % steps == 0) ? 1 : 0;
                pale += lightness > 0.75 ? 1 : 0;
            }
        }
        return dark_on_border > steps * 3 ||
               (pale < steps * steps / 3 && dark_inks_on_paper_ == 0 && light_inks_ > 0) ||
               light_inks_on_paper_ > dark_inks_on_paper_ * 4;
    }

    void choose_ink(const Painted& text, const Backdrops& backdrops) {
        const auto light = parse_css_colour(text.fill);
        if (!light)
            return;
        std::vector<Backdrop> under;
        for (const shapes::Contour& glyph : text.contours) {
            const Rect box = shapes::bounds_of(glyph.points);
            for (const double along :
                 text.kind == Painted::Kind::text ? std::vector{0.05, 0.5, 0.95} : std::vector{0.5})
                for (const Backdrop& each :
                     backdrops.at({box.x + along * box.width, box.centre().y}))
                    if (under.empty() || under.back().light.rgb() != each.light.rgb())
                        under.push_back(each);
        }
        const bool is_light = to_oklab(*light).lightness > 0.8;
        light_inks_ += is_light ? 1 : 0;
        if (!under.empty() && under.front().light.rgb() == 0xFFFFFF)
            ++(is_light ? light_inks_on_paper_ : dark_inks_on_paper_);
        inks_[text.node] = {
            "fill", text.fill,
            to_css(under.empty() ? *light : palette_.ink(*light, text.opacity, under))};
    }

    void choose_backing(const Painted& image, const Backdrops& backdrops) {
        if (const auto under = backdrops.at(image.bounds.centre());
            !under.empty() && may_be_see_through(*image.node))
            backings_[image.node] = to_css(under.front().light);
    }

    /// `fill` and `stroke` are what the element inherits in the light picture.
    template <typename Apply>
    void recolour_below(Node& element, const Apply& apply, std::string fill, std::string stroke) {
        fill = element.has("fill") ? element.get("fill") : fill;
        stroke = element.has("stroke") ? element.get("stroke") : stroke;
        if (element.name == "mask" || element.has(picture_attribute)) {
            element.attributes.insert({{"fill", fill}, {"stroke", stroke}});
            return;
        }
        if (highlight_in(element))
            recolour_property(element.children.front(), "flood-color", apply);
        const auto ink = inks_.find(&element);
        for (const std::string property : {"fill", "stroke", "color", "stop-color"}) {
            if (property == "fill" && ink != inks_.end())
                apply(element, ink->second);
            else if (!shapes::is_hidden_text(element))
                recolour_property(element, property, apply);
        }
        if (const auto backing = backings_.find(&element); backing != backings_.end())
            return put_on_backing(element, backing->second, apply);
        for (Node& child : element.children)
            recolour_below(child, apply, fill, stroke);
    }

    template <typename Apply>
    void recolour_property(Node& element, const std::string& property, const Apply& apply) {
        const std::string light(element.get(property));
        if (const auto colour = parse_css_colour(light))
            apply(element, {property, light, to_css(palette_(*colour))});
    }

    template <typename Apply>
    static void put_on_backing(Node& image, const std::string& colour, const Apply& apply) {
        Node backing{"rect", {{"fill", "transparent"}, {"stroke", "none"}}};
        for (const char* name : {"x", "y", "width", "height", "transform", "clip-path", "mask"})
            if (image.has(name))
                backing.attributes[name] = image.get(name);
        apply(backing, {"fill", "transparent", colour});
        Node group{"g", {}, {std::move(backing), std::move(image)}};
        image = std::move(group);
    }

    Palette palette_;
    std::unordered_map<const Node*, Recolouring> inks_;
    std::unordered_map<const Node*, std::string> backings_;
    int light_inks_ = 0;
    int light_inks_on_paper_ = 0;
    int dark_inks_on_paper_ = 0;
    bool is_dark_ = false;
};

} // namespace

void recolour(Node& root, const Overrides& overrides) {
    Darkener(root, overrides).recolour(root, [](Node& element, const Recolouring& change) {
        if (change.property != "background") {
            element.attributes[change.property] = change.dark;
            return;
        }
        std::vector<css::Declaration> style = css::parse_declarations(element.get("style"));
        for (css::Declaration& declaration : style)
            if (is_one_of(declaration.property, {"background", "background-color"}))
                declaration.value = change.dark;
        element.attributes["style"] = css::write_declarations(style);
    });
}

/// Inlined in a page, light-dark() follows that page's colour scheme. As an image the figure is the
/// root of a document of its own, whose media query does. A class is named after its rule, so
/// figures in one page cannot disagree about it.
void follow_page(Node& root, const Overrides& overrides) {
    std::set<std::string> inlined;
    std::set<std::string> as_image;
    Darkener(root, overrides).recolour(root, [&](Node& element, const Recolouring& change) {
        const auto& [property, light, dark] = change;
        const std::string name = "fr" + short_id(property + light + dark, 6);
        const char* const weight = property == "background" ? "!important" : "";
        std::string& classes = element.attributes["class"];
        classes += (classes.empty() ? "" : " ") + name;
        inlined.insert(
            fmt::format(".{}{{{}:light-dark({},{}){}}}", name, property, light, dark, weight));
        as_image.insert(fmt::format("svg:root{}.{}{{{}:{}{}}}", &element == &root ? "" : " ", name,
                                    property, dark, weight));
    });
    if (!inlined.empty())
        root.children.push_back(
            {"style",
             {},
             {svg::character_data(fmt::format("{}@media (prefers-color-scheme:dark){{{}}}",
                                              join({inlined.begin(), inlined.end()}, ""),
                                              join({as_image.begin(), as_image.end()}, "")))}});
}

void forget_pictures(Node& root) {
    for_each_element(root, [](Node& element) { element.take(picture_attribute); });
}

} // namespace figrender::dark
