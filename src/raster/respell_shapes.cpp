#include "base/strings.hpp"
#include "css/colours.hpp"
#include "css/declarations.hpp"
#include "raster/respell.hpp"
#include "shapes/placement.hpp"
#include "svg/ids.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace figrender::raster {
namespace {

using svg::Matrix;
using svg::Node;
using svg::Rect;

Node reversed_copy(Node marker) {
    marker.attributes["id"] += "-start";
    // It turns about the middle of its window, which so still clips what it did.
    const Rect window = view_box(marker).value_or(Rect{0, 0, length_in(marker, "markerWidth", 0, 3),
                                                       length_in(marker, "markerHeight", 0, 3)});
    const auto [x, y] = window.centre();
    marker.attributes["refX"] = format_number(2 * x - length_in(marker, "refX"));
    marker.attributes["refY"] = format_number(2 * y - length_in(marker, "refY"));
    marker.children = {
        {"g", {{"transform", fmt::format("rotate(180 {} {})", x, y)}}, std::move(marker.children)}};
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
            reversed.insert(fmt::format("#{}", marker.get("id")));
            copies.push_back(reversed_copy(marker));
        }
        parent.children.insert(parent.children.end(), copies.begin(), copies.end());
    });
    svg::for_each_element(root, [&](Node& element) {
        if (const std::string start(svg::reference_in(element.get("marker-start")));
            reversed.contains(start))
            element.attributes["marker-start"] = "url(" + start + "-start)";
    });
}

void spell_out_image(Node& image) {
    // Browsers go by the bytes, whatever type is stated. Given no type, so does librsvg.
    if (std::string& href = image.attributes["href"]; contains(href, ";base64,"))
        href = "data:" + href.substr(href.find(";base64,"));
    // With one side given, the other follows from the image's proportions.
    if (image.has("width") != image.has("height")) {
        image.attributes.insert({{"width", "100000"}, {"height", "100000"}});
        image.attributes["preserveAspectRatio"] = "xMinYMin";
    }
}

bool has_place_or_size(const Node& element) {
    return element.has("x") || element.has("y") || element.has("width") || element.has("height");
}

/// librsvg ignores the place and size of a `<symbol>`, and each release has its own rule for those
/// of an `<svg>` that a `<use>` shows. All draw an `<svg>` in a group rightly, so each `<use>` gets
/// one.
void spell_out_used_viewports(Node& root) {
    std::map<std::string, Node, std::less<>> viewports;
    svg::for_each_element(root, [&](Node& element) {
        if (&element == &root || !element.has("id") ||
            !(element.name == "svg" || (element.name == "symbol" && has_place_or_size(element))))
            return;
        const std::string id(element.get("id"));
        const std::string content_id = id + "-figrender-content";
        Node viewport{"svg", element.attributes};
        viewport.children.push_back({"use", {{"href", '#' + content_id}}});
        viewport.take("id");
        viewports.emplace('#' + id, std::move(viewport));
        Node content{"g", {{"id", content_id}}, std::exchange(element.children, {})};
        element.children.push_back(std::move(content));
    });
    Node definitions{"defs"};
    svg::for_each_element(root, [&](Node& use) {
        const auto shown = use.name == "use" ? viewports.find(use.get("href")) : viewports.end();
        if (shown == viewports.end())
            return;
        const std::string id = fmt::format("figrender-viewport-{}", definitions.children.size());
        Node group{"g", {{"id", id}}, {shown->second}};
        for (const char* size : {"width", "height"})
            if (const auto value = use.take(size))
                group.children.front().attributes[size] = *value;
        use.attributes["href"] = '#' + id;
        definitions.children.push_back(std::move(group));
    });
    if (!definitions.children.empty())
        root.children.push_back(std::move(definitions));
}

void spell_out_keywords(Node& element) {
    for (const auto& [property, initial] :
         {std::pair("fill", "black"), {"stroke", "none"}, {"stroke-width", "1"}})
        if (element.get(property) == "initial")
            element.attributes[property] = initial;
    if (const std::string path = css::property_of(element, "d"); path.starts_with("path("))
        element.attributes["d"] = trim(std::string_view(path).substr(4), "()\"' ");
}

bool depends_on_more_than_numbers(std::string_view value) {
    return contains(value, "(") ||
           (take_number(value) && is_one_of(value, {"vw", "vh", "vmin", "vmax"}));
}

bool can_draw(const css::Declaration& declaration) {
    const auto& [property, value, important] = declaration;
    if (is_one_of(property, {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "fx", "fy", "fr", "r",
                             "rx", "ry", "width", "height", "opacity", "offset"}) ||
        property.starts_with("stroke-") || property.ends_with("-opacity"))
        return !depends_on_more_than_numbers(value);
    if (css::takes_colours(property))
        return css::resolve_colours(property, value, {}) && !contains(value, "calc(");
    return property != "offset-path" || value == "none";
}

void check_values(const Node& element, svg::Findings& findings) {
    std::vector<css::Declaration> all = css::parse_declarations(element.get("style"));
    for (const auto& [name, value] : element.attributes)
        all.push_back({name, value});
    for (const css::Declaration& each : all)
        if (!can_draw(each))
            findings.add(
                cannot_draw(element, each.property + ": " + each.value, "give it a plain value"));
    if (svg::is_animation(element))
        findings.add({Severity::warning,
                      {.line = element.line},
                      "the picture is animated, and is drawn as it is before that starts"});
}

double length_of(const Node& shape, const Rect& viewport) {
    double length = 0;
    for (const auto& [points, is_closed] :
         shapes::contours_of(shape, viewport, shapes::Detail::fine)) {
        length += is_closed ? distance(points.back(), points.front()) : 0;
        for (std::size_t i = 1; i < points.size(); ++i)
            length += distance(points[i - 1], points[i]);
    }
    return length;
}

/// Goes down the tree, since some features depend on what an element inherits.
class ShapeRespeller {
public:
    struct Inherited {
        Rect viewport;
        Matrix to_pixels;
        svg::Attributes stroke{{"stroke-width", "1"}};
        bool is_stroked = false;
        bool is_template = false; ///< It is drawn elsewhere, at a scale that is not known here.
    };

    explicit ShapeRespeller(svg::Findings& findings) : findings_(findings) {}

    void visit(Node& element, Inherited own) {
        spell_out_keywords(element);
        spell_out_transform(element, own);
        for (const char* property : {"stroke-width", "stroke-dasharray", "stroke-dashoffset"})
            if (!is_one_of(element.get(property), {"", "inherit"}))
                own.stroke[property] = element.get(property);
        own.is_stroked = element.has("stroke") ? element.get("stroke") != "none" : own.is_stroked;
        own.is_template |= is_one_of(element.name, {"defs", "symbol", "marker", "pattern"});
        spell_out_stroke(element, own);
        check_values(element, findings_);
        if (element.name == "image")
            spell_out_image(element);
        if (element.name == "svg") {
            const Rect& outer = own.viewport;
            own.to_pixels =
                own.to_pixels *
                fitting_of(element, {0, 0, length_in(element, "width", outer.width, outer.width),
                                     length_in(element, "height", outer.height, outer.height)});
            own.viewport = viewport_of(element, outer);
        }
        for (Node& child : element.children)
            if (child.is_element())
                visit(child, own);
    }

private:
    void spell_out_transform(Node& element, Inherited& own) {
        const auto matrix = shapes::transform_of(element, own.viewport);
        own.to_pixels = own.to_pixels * matrix.value_or(Matrix());
        if (!shapes::is_placed_by_css(element))
            return;
        if (!matrix)
            return findings_.add(
                cannot_draw(element, "the transform in " + quote_string(element.get("style")),
                            "use a transform attribute, with plain numbers"));
        for (const char* property :
             {"transform", "transform-origin", "transform-box", "translate", "rotate", "scale"})
            css::take_property(element, property);
        const auto [a, b, c, d, e, f] = *matrix;
        element.attributes["transform"] =
            fmt::format("matrix({} {} {} {} {} {})", a, b, c, d, e, f);
    }

    /// The size of a pixel in the units of a shape with a non-scaling stroke.
    double pixel_in(const Node& shape, const Inherited& own) {
        constexpr double most_stretch = 1.2; // More would show as lines of uneven width.
        const auto [a, b, c, d, e, f] = own.to_pixels;
        const auto [least, most] = std::minmax({std::hypot(a, b), std::hypot(c, d)});
        if (own.is_template)
            findings_.add(
                {Severity::warning,
                 {.line = shape.line},
                 "a non-scaling-stroke grows with the <use>, marker or pattern that shows it",
                 "put a copy of the shape in the place of the <use>"});
        else if (own.is_stroked && most > least * most_stretch)
            findings_.add(cannot_draw(shape, "a non-scaling-stroke on a stretched shape",
                                      "apply the transform to the shape's points"));
        return 1 / std::sqrt(least * most);
    }

    /// `vector-effect` and `pathLength` each change the unit that a stroke is measured in.
    void spell_out_stroke(Node& shape, const Inherited& own) {
        const bool is_unscaled =
            css::take_property(shape, "vector-effect") == "non-scaling-stroke" &&
            !shapes::contours_of(shape, own.viewport).empty();
        const double width_unit = is_unscaled ? pixel_in(shape, own) : 1;
        const double stated_length =
            parse_number(shape.take("pathLength").value_or("")).value_or(0);
        const double dash_unit =
            stated_length > 0 ? length_of(shape, own.viewport) / stated_length : width_unit;
        for (const auto& [property, value] : own.stroke) {
            const double unit = property == "stroke-width" ? width_unit : dash_unit;
            if (unit == 1 || !std::isfinite(unit))
                continue;
            std::string& lengths = shape.attributes[property] = "";
            for (const std::string_view word : words(value, ", "))
                lengths +=
                    format_number(
                        svg::parse_length(word, svg::default_font_size, 0).value_or(0) * unit, 6) +
                    ' ';
        }
    }

    svg::Findings& findings_;
};

} // namespace

Diagnostic cannot_draw(const Node& element, const std::string& feature, std::string hint) {
    return {Severity::error,
            {.line = element.line},
            fmt::format("<{}> has {}, which librsvg cannot draw as a browser does", element.name,
                        feature),
            std::move(hint)};
}

void respell_shapes(Node& root, const Rect& viewport, svg::Findings& findings) {
    ShapeRespeller(findings).visit(root, {viewport});
    spell_out_reversed_markers(root);
    spell_out_used_viewports(root);
}

} // namespace figrender::raster
