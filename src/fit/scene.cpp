#include "fit/scene.hpp"

#include "base/colour.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "shapes/placement.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace figrender::fit {
namespace {

using Showing = Text::Showing;

/// `<use>` can make billions of shapes from a small file.
constexpr std::size_t most_reused_elements = 500'000;
constexpr int deepest_reuse = 16;

struct Context {
    typeset::Style style;
    Rect viewport;
    Matrix to_picture;
    std::shared_ptr<const Clip> clip;
    double opacity = 1;
    Showing showing = Showing::in_place;
    bool is_for_one_language = false;
    bool is_in_mask = false;
    int reuse_depth = 0;
    std::string effects;

    std::string paint(const char* property, const char* otherwise) const {
        const auto found = style.paint.find(property);
        return found == style.paint.end() ? otherwise : to_lower(trim(found->second));
    }
};

Matrix placing_of(const Node& element, const Rect& viewport) {
    return shapes::transform_of(element, viewport).value_or(Matrix());
}

Matrix shift_by(Point offset) {
    return {1, 0, 0, 1, offset.x, offset.y};
}

std::vector<Contour> mapped(std::vector<Contour> contours, const Matrix& matrix) {
    for (Contour& contour : contours)
        std::ranges::transform(contour.points, contour.points.begin(), matrix);
    std::erase_if(contours, [](const Contour& contour) {
        return std::ranges::any_of(contour.points,
                                   [](Point point) { return !std::isfinite(point.x + point.y); });
    });
    return contours;
}

/// How much of `fill` or `stroke` shows, from 0 to 1.
double strength_of(const Context& context, const std::string& paint, const char* opacity) {
    if (is_one_of(paint, {"none", "transparent"}) ||
        context.paint("visibility", "visible") != "visible")
        return 0;
    return parse_css_colour(paint).value_or(Rgba()).alpha * context.opacity *
           svg::parse_opacity(context.paint(opacity, "1"));
}

class SceneReader {
public:
    explicit SceneReader(Node& root) {
        svg::for_each_element(root, [&](Node& element) {
            if (element.has("id"))
                targets_.try_emplace(std::string(element.get("id")), &element);
        });
    }

    Scene read(Node& root, const typeset::Style& style) {
        scene_.edge = svg::view_box(root);
        const Rect unknown{0, 0, svg::unknown_length, svg::unknown_length};
        visit_children(root,
                       {typeset::compute_style(root, style), svg::viewport_of(root, unknown)});
        return std::move(scene_);
    }

private:
    /// Of `#id` or `url(#id)`.
    Node* target_of(std::string_view reference) const {
        const auto found = targets_.find(trim(reference.substr(reference.find('#') + 1), ")\"' "));
        return found == targets_.end() ? nullptr : found->second;
    }

    void visit_children(Node& parent, const Context& context) {
        for (Node& child : parent.children)
            if (child.is_element() &&
                (context.reuse_depth == 0 || ++reused_ < most_reused_elements))
                visit(child, parent, context);
    }

    Context enter(const Node& element, const Context& outer) const {
        Context context = outer;
        context.style = typeset::compute_style(element, outer.style);
        context.to_picture = outer.to_picture * placing_of(element, outer.viewport);
        context.opacity *= svg::parse_opacity(element.get("opacity"));
        context.is_for_one_language |= element.has("systemLanguage");
        for (const char* effect : {"href", "clip-path", "mask", "filter", "opacity"})
            if (!is_one_of(element.get(effect), {"", "none", "1"}))
                context.effects.append(effect).append(element.get(effect));
        if (is_one_of(element.name, {"marker", "pattern", "mask", "clipPath"}))
            context.showing = Showing::elsewhere;
        else if (is_one_of(element.name, {"defs", "symbol"}) || element.get("display") == "none" ||
                 context.opacity == 0)
            context.showing = Showing::hidden;
        if (const Node* const path = target_of(element.get("clip-path")))
            clip_by(*path, context);
        return context;
    }

    void visit(Node& element, const Node& parent, const Context& outer) {
        Context context = enter(element, outer);
        if (is_one_of(element.name, {"text", "foreignObject"})) {
            if (context.reuse_depth == 0)
                add_text(element, parent, outer, context);
            return;
        }
        if (element.name == "svg")
            enter_viewport(element, element, context);
        if (context.showing == Showing::in_place) {
            if (Node* const mask = target_of(element.get("mask"));
                mask && masks_.insert(mask).second)
                add_mask(*mask, context);
            if (element.name == "use")
                add_copy(element, context);
            else
                add_shape(element, context);
        }
        visit_children(element, context);
    }

    static void clip_by(const Node& path, Context& context) {
        Clip clip{.outer = context.clip};
        if (path.get("clipPathUnits") == "objectBoundingBox")
            return;
        for (const Node& child : path.children)
            for (Contour& contour :
                 mapped(shapes::contours_of(child, context.viewport, shapes::Detail::fine),
                        context.to_picture * placing_of(path, context.viewport) *
                            placing_of(child, context.viewport)))
                clip.contours.push_back(std::move(contour));
        context.clip = std::make_shared<const Clip>(std::move(clip));
    }

    /// `sized` is the `<svg>` itself, or the `<use>` of a symbol.
    static void enter_viewport(const Node& svg, const Node& sized, Context& context) {
        const Rect& outer = context.viewport;
        const Rect frame{length_in(svg, "x", outer.width), length_in(svg, "y", outer.height),
                         length_in(sized, "width", outer.width, outer.width),
                         length_in(sized, "height", outer.height, outer.height)};
        if (svg.get("overflow") != "visible" && !contains(svg.get("style"), "overflow:visible"))
            context.clip = std::make_shared<const Clip>(
                Clip{mapped({{frame.corners(), true}}, context.to_picture), context.clip});
        context.to_picture = context.to_picture * svg::fitting_of(svg, frame);
        context.viewport = svg::viewport_of(svg, outer);
    }

    void add_text(Node& element, const Node& parent, const Context& outer, const Context& context) {
        Text text{&element,
                  &parent,
                  outer.style,
                  context.viewport,
                  context.to_picture,
                  context.clip,
                  scene_.shapes.size(),
                  context.showing,
                  context.is_for_one_language,
                  context.effects};
        if (text.showing == Showing::in_place && !svg::inverse(text.to_picture))
            text.showing = Showing::elsewhere;
        if (!shows_words(element, context))
            text.showing = Showing::hidden;
        scene_.texts.push_back(std::move(text));
    }

    bool shows_words(const Node& element, const Context& context) const {
        if (element.name == "foreignObject")
            return context.paint("visibility", "visible") == "visible";
        const bool is_painted =
            context.showing == Showing::elsewhere ||
            strength_of(context, context.paint("fill", "black"), "fill-opacity") > 0 ||
            strength_of(context, context.paint("stroke", "none"), "stroke-opacity") > 0;
        return std::ranges::any_of(element.children, [&](const Node& child) {
            return child.is_element() ? !is_one_of(child.name, {"title", "desc"}) &&
                                            shows_words(child, enter(child, context))
                                      : is_painted && !trim(child.text).empty();
        });
    }

    void add_mask(Node& mask, Context context) {
        context.is_in_mask = true;
        context.style.paint.clear();
        if (++context.reuse_depth < deepest_reuse)
            visit_children(mask, context);
    }

    void add_copy(const Node& use, Context context) {
        Node* const target = target_of(use.get("href"));
        // A browser draws nothing for a `<use>` of what holds it.
        if (!target || ++context.reuse_depth >= deepest_reuse ||
            (target->extent.start < use.extent.start && use.extent.end < target->extent.end))
            return;
        context.to_picture =
            context.to_picture * shift_by({length_in(use, "x", context.viewport.width),
                                           length_in(use, "y", context.viewport.height)});
        if (target->name != "symbol")
            return visit(*target, use, context);
        enter_viewport(*target, use, context);
        visit_children(*target, context);
    }

    void add_shape(Node& element, const Context& context) {
        const std::vector<Contour> own =
            shapes::contours_of(element, context.viewport, shapes::Detail::fine);
        const bool is_drawn_once = context.reuse_depth == (context.is_in_mask ? 1 : 0);
        Shape shape{element.name == "rect" && is_drawn_once ? &element : nullptr,
                    context.to_picture, mapped(own, context.to_picture)};
        if (shape.contours.empty())
            return;
        shape.bounds = shapes::bounds_of(shape.contours);
        shape.is_in_mask = context.is_in_mask;
        const std::string fill = element.name == "image" ? "image" : context.paint("fill", "black");
        if (const double strength = strength_of(context, fill, "fill-opacity");
            strength > 0 && element.name != "line") {
            shape.fill = fill;
            shape.is_opaque = strength == 1;
        }
        const double width =
            svg::parse_length(context.paint("stroke-width", "1"), context.style.font.size, 0)
                .value_or(1);
        if (const std::string stroke = context.paint("stroke", "none");
            strength_of(context, stroke, "stroke-opacity") > 0 && element.name != "image") {
            const Matrix& matrix = context.to_picture;
            shape.stroke = stroke;
            shape.stroke_width =
                width * std::sqrt(std::abs(matrix.a * matrix.d - matrix.b * matrix.c));
        }
        scene_.shapes.push_back(std::move(shape));

        const std::vector<Point>& first = own.front().points;
        const std::vector<Point>& last = own.back().points;
        add_marker("marker-start", first[0], {first[1].x - first[0].x, first[1].y - first[0].y},
                   width, context);
        add_marker("marker-end", last.back(),
                   {last.back().x - last.end()[-2].x, last.back().y - last.end()[-2].y}, width,
                   context);
    }

    void add_marker(std::string_view property, Point at, Point direction, double stroke_width,
                    const Context& line) {
        const auto reference = line.style.paint.find(property);
        Node* const marker =
            reference == line.style.paint.end() ? nullptr : target_of(reference->second);
        if (!marker || line.reuse_depth + 1 >= deepest_reuse)
            return;
        const std::string_view orient = marker->get("orient");
        if (orient == "auto-start-reverse" && property == "marker-start")
            direction = {-direction.x, -direction.y};
        const double angle = orient.starts_with("auto") ? std::atan2(direction.y, direction.x) : 0;
        const double size = marker->get("markerUnits") == "userSpaceOnUse" ? 1 : stroke_width;
        const double cos = std::cos(angle) * size;
        const double sin = std::sin(angle) * size;
        const Matrix fitting =
            svg::fitting_of(*marker, {0, 0, length_in(*marker, "markerWidth", 0, 3),
                                      length_in(*marker, "markerHeight", 0, 3)});
        const Point tip = fitting({length_in(*marker, "refX"), length_in(*marker, "refY")});
        visit_children(*marker,
                       {.style = typeset::compute_style(*marker, {}),
                        .viewport = line.viewport,
                        .to_picture = line.to_picture * Matrix{cos, sin, -sin, cos, at.x, at.y} *
                                      shift_by({-tip.x, -tip.y}) * fitting,
                        .reuse_depth = line.reuse_depth + 1});
    }

    Scene scene_;
    std::map<std::string, Node*, std::less<>> targets_;
    std::set<const Node*> masks_; ///< One may serve every edge.
    std::size_t reused_ = 0;
};

} // namespace

Scene scene_of(Node& root, const typeset::Style& style) {
    return SceneReader(root).read(root, style);
}

Rect mapped(const Rect& rect, const Matrix& matrix) {
    std::vector<Point> corners = rect.corners();
    std::ranges::transform(corners, corners.begin(), matrix);
    return shapes::bounds_of(corners);
}

} // namespace figrender::fit
