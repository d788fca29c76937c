#include "raster/picture.hpp"

#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "dark/dark.hpp"
#include "shapes/paintwork.hpp"
#include "svg/geometry.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"
#include "typeset/typeset.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

namespace figrender::raster {
namespace {

using svg::Node;

/// As a browser sizes an image: by `width` and `height`, and where they are silent by the viewBox.
void measure(Picture& picture) {
    const auto box = svg::view_box(picture.root);
    if (!box || box->width <= 0 || box->height <= 0)
        throw InputError({}, "the picture has no size", "give its <svg> a viewBox");
    const double width = length_in(picture.root, "width");
    const double height = length_in(picture.root, "height");
    const double aspect = box->width / box->height;
    picture.width = width > 0 ? width : height > 0 ? height * aspect : box->width;
    picture.height = height > 0 ? height : picture.width / aspect;
}

void take_hidden_text(Node& root, std::vector<PlacedText>& texts) {
    for (const shapes::Painted& painted : shapes::paintwork_of(root)) {
        if (!shapes::is_hidden_text(*painted.node))
            continue;
        if (const auto [start, size, length] = shapes::line_of(*painted.node); size > 0)
            texts.push_back({svg::text_of(*painted.node),
                             painted.to_picture * svg::Matrix{size, 0, 0, size, start.x, start.y},
                             length / size});
    }
    svg::for_each_element(
        root, [](Node& element) { std::erase_if(element.children, shapes::is_hidden_text); });
}

Picture outline_tree(Node root, const FontSet& fonts, const std::string& language) {
    Picture picture{std::move(root)};
    take_hidden_text(picture.root, picture.texts);
    const std::string declared(picture.root.get("xml:lang"));
    typeset::set_text(picture.root, fonts, {.language = declared.empty() ? language : declared});
    take_hidden_text(picture.root, picture.texts);
    measure(picture);
    return picture;
}

// Browsers draw `orient="auto-start-reverse"` and `<feDropShadow>`, and librsvg 2.54 silently does
// not. So they are spelled out in terms that both know.

Node reversed_copy(Node marker) {
    marker.attributes["id"] += "-start";
    marker.attributes["overflow"] = "visible";
    const std::string turn =
        fmt::format("rotate(180 {} {})", format_number(length_in(marker, "refX")),
                    format_number(length_in(marker, "refY")));
    marker.children = {{"g", {{"transform", turn}}, std::move(marker.children)}};
    return marker;
}

void spell_out_reversed_markers(Node& root) {
    std::set<std::string, std::less<>> reversed;
    svg::for_each_element(root, [&](Node& parent) {
        std::vector<Node> copies;
        for (Node& marker : parent.children) {
            if (marker.name != "marker" || marker.get("orient") != "auto-start-reverse")
                continue;
            marker.attributes["orient"] = "auto";
            reversed.insert(fmt::format("url(#{})", marker.get("id")));
            copies.push_back(reversed_copy(marker));
        }
        parent.children.insert(parent.children.end(), copies.begin(), copies.end());
    });
    svg::for_each_element(root, [&](Node& element) {
        if (const auto start = element.get("marker-start"); reversed.contains(start))
            element.attributes["marker-start"] = replace_all(start, ")", "-start)");
    });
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
            {"feFlood", {setting("flood-color", "black"), setting("flood-opacity", "1")}},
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

} // namespace

svg::Rect box_of(const PlacedText& text) {
    const svg::Matrix& place = text.matrix;
    const double top = -shapes::TextLine::ascent;
    const double bottom = shapes::TextLine::descent;
    return shapes::bounds_of(std::vector{place({0, top}), place({text.length, top}),
                                         place({0, bottom}), place({text.length, bottom})});
}

Picture outline_picture(std::string_view svg, const FontSet& fonts, const std::string& language) {
    return outline_tree(svg::parse(svg), fonts, language);
}

Picture outline_dark_picture(std::string_view svg, const FontSet& fonts,
                             const dark::Overrides& overrides, const std::string& language) {
    Node root = svg::parse(svg);
    root.attributes["style"] += ";color-scheme:dark";
    Picture picture = outline_tree(std::move(root), fonts, language);
    if (!contains(svg, "light-dark("))
        dark::recolour(picture.root, overrides);
    return picture;
}

std::string on_canvas(const Picture& picture, double scale, double width, double height) {
    const auto number = [](double value) { return format_number(value, 6); };
    Node inner = picture.root;
    inner.take("x");
    inner.take("y");
    std::vector<css::Declaration> style = css::parse_declarations(inner.get("style"));
    std::erase_if(style, [](const css::Declaration& each) {
        return is_one_of(each.property, {"width", "height"});
    });
    inner.attributes["style"] = css::write_declarations(style);
    inner.attributes["width"] = number(picture.width);
    inner.attributes["height"] = number(picture.height);
    spell_out_reversed_markers(inner);
    svg::for_each_element(inner, spell_out_drop_shadows);

    Node scaled{"g", {{"transform", "scale(" + number(scale) + ')'}}};
    // As a style over `none`, so that a background that is not a plain colour paints nothing.
    if (const std::string colour = css::background_of(inner); !colour.empty())
        scaled.children.push_back({"rect",
                                   {{"width", number(std::ceil(picture.width * scale) / scale)},
                                    {"height", number(std::ceil(picture.height * scale) / scale)},
                                    {"fill", "none"},
                                    {"style", "fill:" + colour}}});
    scaled.children.push_back(std::move(inner));
    Node canvas{"svg", {{"width", number(width)}, {"height", number(height)}}};
    canvas.children.push_back(std::move(scaled));
    return svg::write_document(canvas);
}

} // namespace figrender::raster
