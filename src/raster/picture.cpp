#include "raster/picture.hpp"

#include "base/strings.hpp"
#include "raster/dialect.hpp"
#include "svg/css.hpp"
#include "svg/geometry.hpp"
#include "svg/parse.hpp"
#include "svg/typeset.hpp"
#include "svg/write.hpp"

#include <cmath>

namespace figrender::raster {
namespace {

using svg::Node;

bool is_hidden_text(const Node& node) {
    return node.name == "text" && node.get("fill-opacity") == "0" &&
           is_one_of(node.get("stroke"), {"", "none"});
}

/// As a browser sizes an image: by `width` and `height`, and where they are silent by the viewBox.
void measure(Picture& picture) {
    const auto box = svg::view_box(picture.root);
    if (!box || box->width <= 0 || box->height <= 0)
        throw InputError({}, "the picture has no size", "give its <svg> a viewBox");
    const auto side = [&](const char* name) {
        return svg::parse_length(picture.root.get(name), 16, 0).value_or(0);
    };
    const double width = side("width");
    const double height = side("height");
    const double aspect = box->width / box->height;
    picture.width = width > 0 ? width : height > 0 ? height * aspect : box->width;
    picture.height = height > 0 ? height : picture.width / aspect;
}

/// PlantUML gives its background as a style of the root, which only browsers paint.
std::string background_of(const Node& root) {
    std::string colour;
    for (const svg::Declaration& declaration : svg::parse_declarations(root.get("style")))
        if (is_one_of(declaration.property, {"background", "background-color"}))
            colour = declaration.value;
    return colour;
}

} // namespace

Picture outline_picture(std::string_view svg, const FontSet& fonts, const std::string& language) {
    Node root = svg::parse(svg);
    svg::for_each_element(root,
                          [](Node& element) { std::erase_if(element.children, is_hidden_text); });
    const std::string declared(root.get("xml:lang"));
    svg::typeset(root, fonts,
                 {.language = declared.empty() ? language : declared, .hidden_text = false});
    Picture picture{std::move(root)};
    measure(picture);
    return picture;
}

std::string on_canvas(const Picture& picture, double scale, double width, double height) {
    const auto number = [](double value) { return format_number(value, 6); };
    Node inner = picture.root;
    inner.take("x");
    inner.take("y");
    inner.attributes["width"] = number(picture.width);
    inner.attributes["height"] = number(picture.height);
    spell_out_for_librsvg(inner);

    Node scaled{"g", {{"transform", "scale(" + number(scale) + ')'}}};
    // As a style over `none`, so that a background that is not a plain colour paints nothing.
    if (const std::string colour = background_of(inner); !colour.empty())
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
