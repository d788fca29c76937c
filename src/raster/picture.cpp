#include "raster/picture.hpp"

#include "base/colour.hpp"
#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "raster/respell.hpp"
#include "shapes/paintwork.hpp"
#include "shapes/placement.hpp"
#include "svg/geometry.hpp"
#include "svg/names.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"
#include "typeset/typeset.hpp"

#include <cmath>
#include <utility>

namespace figrender::raster {
namespace {

using svg::Node;

std::string exact(double number) {
    return format_number(number, 6);
}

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

/// A number for each `<text>` that lies in a named group.
std::map<const Node*, std::size_t> groups_of_texts(const Node& root) {
    std::map<const Node*, std::size_t> groups;
    std::size_t count = 0;
    svg::for_each_element(root, [&](const Node& group) {
        if (!svg::is_named(group))
            return;
        ++count;
        svg::for_each_element(group, [&](const Node& text) {
            if (text.name == "text")
                groups[&text] = count;
        });
    });
    return groups;
}

void take_hidden_text(Node& root, std::vector<PlacedText>& texts) {
    const auto groups = groups_of_texts(root);
    for (const shapes::Painted& painted : shapes::paintwork_of(root)) {
        if (!shapes::is_hidden_text(*painted.node))
            continue;
        if (const auto [start, size, length] = shapes::line_of(*painted.node); size > 0)
            texts.push_back({svg::text_of(*painted.node),
                             painted.to_picture * svg::Matrix{size, 0, 0, size, start.x, start.y},
                             length / size, value_or_empty(groups, painted.node)});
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

/// The colour among the parts of the root's `background`.
std::string paper_of(const Node& root, svg::Findings& findings) {
    const std::string background = css::background_of(root);
    if (contains(background + css::property_of(root, "background-image"), "gradient(") ||
        contains(root.get("style"), "url("))
        findings.add(
            cannot_draw(root, "an image or a gradient as its background", "draw it as a <rect>"));
    for (const std::string_view part : css::split_outside_brackets(background, ascii_space))
        if (parse_css_colour(part))
            return std::string(part);
    return {};
}

void warn_of_frame(const Node& root, svg::Findings& findings) {
    for (const auto& [property, value, important] : css::parse_declarations(root.get("style")))
        if ((property.starts_with("border") || property.starts_with("padding")) &&
            !property.ends_with("color") && !is_one_of(value, {"0", "0px", "none"}))
            findings.add({Severity::warning,
                          {.line = root.line},
                          "the " + property + " in the style of <svg> is left out",
                          "draw a frame as a <rect>"});
}

Node canvas_for(const Picture& picture, double scale, svg::Findings& findings) {
    Node inner = picture.root;
    for (const char* property : {"x", "y", "width", "height"})
        css::take_property(inner, property);
    inner.attributes["width"] = exact(picture.width);
    inner.attributes["height"] = exact(picture.height);
    // The outermost <svg> turns about its middle, and a nested one about its corner.
    if (inner.has("transform") || shapes::is_placed_by_css(inner))
        inner.attributes.try_emplace("transform-origin", "center");
    warn_of_frame(inner, findings);

    Node scaled{"g"};
    if (const std::string colour = paper_of(inner, findings); !colour.empty())
        scaled.children.push_back({"rect",
                                   {{"width", exact(std::ceil(picture.width * scale) / scale)},
                                    {"height", exact(std::ceil(picture.height * scale) / scale)},
                                    {"fill", colour}}});
    scaled.children.push_back(std::move(inner));
    respell_shapes(scaled, {0, 0, picture.width, picture.height}, findings);
    respell_effects(scaled, view_box(picture.root).value_or(svg::Rect()), findings);
    scaled.attributes["transform"] = "scale(" + exact(scale) + ')';
    return scaled;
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

bool follows_page(std::string_view svg) {
    return contains(svg, "light-dark(") || contains(svg, "prefers-color-scheme");
}

Picture outline_dark_picture(std::string_view svg, const FontSet& fonts,
                             const std::string& language) {
    Node root = svg::parse(svg);
    root.attributes["style"] += ";color-scheme:dark";
    // The cascade follows the rules for a light screen, so the two kinds trade places.
    static const Pattern query(R"(prefers-color-scheme\s*:\s*(light|dark))");
    svg::for_each_element(root, [](Node& element) {
        for (Node& rules : element.children)
            if (element.name == "style")
                rules.text = query.replace_in(rules.text, [](const Match& match) {
                    return std::string("prefers-color-scheme:") +
                           (match[1] == "dark" ? "light" : "dark");
                });
    });
    return outline_tree(std::move(root), fonts, language);
}

std::string on_canvas(const Picture& picture, double scale, double width, double height) {
    svg::Findings reported_elsewhere;
    Node canvas{"svg", {{"width", exact(width)}, {"height", exact(height)}}};
    canvas.children.push_back(canvas_for(picture, scale, reported_elsewhere));
    return svg::write_document(canvas);
}

Diagnostics what_cannot_be_respelled(const Picture& picture) {
    svg::Findings findings;
    canvas_for(picture, 1, findings);
    return findings.all();
}

} // namespace figrender::raster
