#include "shapes/paintwork.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "shapes/placement.hpp"
#include "svg/ids.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::shapes {
namespace {

struct Inherited {
    Matrix to_picture;
    Rect viewport;
    std::string_view fill = "black";
    std::string_view stroke = "none";
    std::string_view color = "black";
    std::string_view fill_opacity = "1";
    std::string_view fill_rule;
    std::string_view dashes = "none";
    std::string_view stroke_width = "1";
    std::string_view marker_start;
    std::string_view marker_end;
    std::string_view visibility;
    std::string_view filter;
    double opacity = 1;
};

double opacity_in(std::string_view value) {
    return std::clamp(svg::parse_opacity(value), 0.0, 1.0);
}

/// Goes into a nested `<svg>` or a `<symbol>`, which `sizer` may give another size.
void enter_viewport(const Node& svg, const Node& sizer, Inherited& inherited) {
    const auto [left, top, width, height] = inherited.viewport;
    const Rect room{length_in(svg, "x", width), length_in(svg, "y", height),
                    length_in(sizer, "width", width, length_in(svg, "width", width, width)),
                    length_in(sizer, "height", height, length_in(svg, "height", height, height))};
    inherited.to_picture = inherited.to_picture * fitting_of(svg, room);
    inherited.viewport = viewport_of(svg, inherited.viewport);
}

Inherited entered(const Node& element, Inherited inherited) {
    for (const auto& [name, value] : {std::pair("fill", &inherited.fill),
                                      {"stroke", &inherited.stroke},
                                      {"color", &inherited.color},
                                      {"fill-opacity", &inherited.fill_opacity},
                                      {"fill-rule", &inherited.fill_rule},
                                      {"stroke-dasharray", &inherited.dashes},
                                      {"stroke-width", &inherited.stroke_width},
                                      {"marker-start", &inherited.marker_start},
                                      {"marker-end", &inherited.marker_end},
                                      {"visibility", &inherited.visibility},
                                      {"filter", &inherited.filter}})
        if (!is_one_of(element.get(name), {"", "inherit"}))
            *value = element.get(name);
    inherited.opacity *= opacity_in(element.get("opacity"));
    inherited.to_picture =
        inherited.to_picture * transform_of(element, inherited.viewport).value_or(Matrix());
    return inherited;
}

double number_in(const Node& element, const char* name) {
    return parse_number(element.get(name)).value_or(0);
}

/// As `paint_outlines` writes them.
bool is_glyphs(const Node& element) {
    return element.get("pointer-events") == "none" &&
           element.get("transform").starts_with("matrix(") && !element.children.empty() &&
           element.children.front().name == "use";
}

Painted::Kind kind_of(const Node& element) {
    if (element.name == "text")
        return Painted::Kind::text;
    if (is_glyphs(element))
        return Painted::Kind::glyphs;
    return element.name == "image" ? Painted::Kind::image : Painted::Kind::shape;
}

Contour box_of_line(const Node& text) {
    const auto [start, size, length] = line_of(text);
    const Rect box{start.x, start.y - TextLine::ascent * size, length,
                   (TextLine::ascent + TextLine::descent) * size};
    return {box.corners(), true};
}

/// About as many as the points that it has.
std::size_t cost_of(const Node& element) {
    constexpr std::size_t basic_shape = 16;
    return basic_shape + element.get("d").size() + element.get("points").size();
}

class Collector {
public:
    explicit Collector(const Node& root) : root_(root) {}

    std::vector<Painted> collect() {
        visit_children(root_, entered(root_, {.viewport = view_box(root_).value_or(Rect{})}));
        return std::move(found_);
    }

private:
    void visit_children(const Node& parent, const Inherited& inherited) {
        for (const Node& child : parent.children)
            visit(child, child, inherited);
    }

    /// `user` is the `<use>` that shows the element, or else the element itself.
    void visit(const Node& element, const Node& user, const Inherited& parent) {
        // `<use>` can make billions of points from a small file.
        constexpr std::size_t most_reused = 2'000'000;
        if (element.get("display") == "none" ||
            (reuse_depth_ > 0 && (reused_ += cost_of(element)) > most_reused))
            return;
        Inherited own = entered(element, parent);
        const bool is_viewport =
            element.name == "svg" || (element.name == "symbol" && &user != &element);
        if (is_viewport)
            enter_viewport(element, user, own);
        if (element.name == "use")
            visit_copy(element, own);
        else if (is_viewport ||
                 (is_one_of(element.name, {"g", "a", "switch"}) && !is_glyphs(element)))
            visit_children(element, own);
        else
            add(element, own);
    }

    void visit_copy(const Node& use, Inherited own) {
        constexpr int deepest_reuse = 8;
        const Node* const target = target_of(use);
        if (!target || reuse_depth_ == deepest_reuse)
            return;
        own.to_picture = own.to_picture * Matrix{1,
                                                 0,
                                                 0,
                                                 1,
                                                 length_in(use, "x", own.viewport.width),
                                                 length_in(use, "y", own.viewport.height)};
        ++reuse_depth_;
        visit(*target, use, own);
        --reuse_depth_;
    }

    const Node* target_of(const Node& use) {
        if (targets_.empty())
            targets_ = svg::targets_in(root_);
        return value_or_empty(targets_, std::string(use.get("href")));
    }

    std::vector<Contour> boxes_of_glyphs(const Node& run) {
        constexpr Rect em_square{0, -800, 1000, 1000};
        std::vector<Contour> boxes;
        for (const Node& use : run.children) {
            const auto [known, is_new] = glyph_boxes_.emplace(use.get("href"), em_square);
            if (const Node* const glyph = is_new ? target_of(use) : nullptr)
                if (const auto outline = contours_of(*glyph, {}); !outline.empty())
                    known->second = bounds_of(outline);
            const auto [x, y, width, height] = known->second;
            boxes.push_back(
                {Rect{x + number_in(use, "x"), y + number_in(use, "y"), width, height}.corners(),
                 true});
        }
        return boxes;
    }

    void add(const Node& element, const Inherited& own) {
        const auto resolved = [&](std::string_view paint) {
            return std::string(to_lower(paint) == "currentcolor" ? own.color : paint);
        };
        Painted painted{.node = &element,
                        .kind = kind_of(element),
                        .to_picture = own.to_picture,
                        .fill = element.name == "line" ? "none" : resolved(own.fill),
                        .stroke = resolved(own.stroke),
                        .opacity = own.opacity * opacity_in(own.fill_opacity),
                        .is_even_odd = own.fill_rule == "evenodd",
                        .dashes = own.dashes,
                        .stroke_width = own.stroke_width,
                        .markers = {own.marker_start, own.marker_end},
                        .filter = own.filter};
        painted.contours = painted.kind == Painted::Kind::glyphs ? boxes_of_glyphs(element)
                           : painted.is_text()                   ? std::vector{box_of_line(element)}
                                               : contours_of(element, own.viewport);
        if (painted.contours.empty() || is_one_of(own.visibility, {"hidden", "collapse"}))
            return;
        for (Contour& contour : painted.contours)
            std::ranges::transform(contour.points, contour.points.begin(), own.to_picture);
        painted.bounds = bounds_of(painted.contours);
        found_.push_back(std::move(painted));
    }

    const Node& root_;
    svg::Targets targets_;
    std::map<std::string_view, Rect> glyph_boxes_;
    std::vector<Painted> found_;
    std::size_t reused_ = 0;
    int reuse_depth_ = 0;
};

/// With room for its stroke, and for the markers that grow with that.
Rect reach_of(const Painted& painted) {
    constexpr double usual_marker = 5; // From its middle, in widths of the stroke.
    const Matrix& matrix = painted.to_picture;
    const double width =
        painted.stroke == "none"
            ? 0
            : svg::parse_length(painted.stroke_width, svg::default_font_size, 0).value_or(1) *
                  std::hypot(matrix.a, matrix.b);
    const bool has_marker = !painted.markers[0].empty() || !painted.markers[1].empty();
    return painted.bounds.grown(has_marker ? width * usual_marker : width / 2);
}

} // namespace

std::vector<Painted> paintwork_of(const Node& root) {
    return Collector(root).collect();
}

void size_from_content(Node& root) {
    constexpr double margin = 8;
    if (view_box(root))
        return;
    std::optional<Rect> content;
    bool fills_the_window = false;
    for (const Painted& painted : paintwork_of(root)) {
        if (painted.node->get("width").ends_with('%') || painted.node->get("height").ends_with('%'))
            fills_the_window = true;
        else if (const Rect reach = reach_of(painted).grown(margin);
                 std::isfinite(reach.width + reach.height))
            content = content.value_or(reach).joined(reach);
    }
    if (!content)
        return;
    // A background that is sized in per cent starts at the origin.
    const double left = fills_the_window ? 0 : std::floor(content->x);
    const double top = fills_the_window ? 0 : std::floor(content->y);
    const double width = std::max(1.0, std::ceil(content->right() - left));
    const double height = std::max(1.0, std::ceil(content->bottom() - top));
    root.attributes["viewBox"] =
        join({format_number(left), format_number(top), format_number(width), format_number(height)},
             " ");
    // A side that is stated stays.
    const double scale =
        std::max(length_in(root, "width") / width, length_in(root, "height") / height);
    root.attributes["width"] = format_number(width * (scale > 0 ? scale : 1));
    root.attributes["height"] = format_number(height * (scale > 0 ? scale : 1));
}

bool is_hidden_text(const Node& node) {
    return node.name == "text" && node.get("fill-opacity") == "0" &&
           is_one_of(node.get("stroke"), {"", "none"});
}

bool is_icon_of_class(const Rect& circle, const Rect& name) {
    const bool is_small_circle =
        std::abs(circle.width - circle.height) < 0.1 && circle.width < 2 * name.height;
    return is_small_circle && name.x >= circle.right() &&
           std::abs(name.centre().y - circle.centre().y) < 2 * circle.height;
}

TextLine line_of(const Node& text) {
    const double length = number_in(text, "textLength");
    const double left = number_in(text, "x") - (text.get("direction") == "rtl" ? length : 0);
    return {{left, number_in(text, "y")}, number_in(text, "font-size"), length};
}

} // namespace figrender::shapes
