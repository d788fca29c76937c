#include "shapes/placement.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace figrender::shapes {
namespace {

std::optional<double> pixels_in(std::string_view length, double whole) {
    return svg::parse_length(length, svg::default_font_size, whole);
}

/// One function of CSS, as an attribute would have it. Percentages are of `box`.
std::optional<std::string> in_plain_numbers(const css::Call& call, const Rect& box) {
    const std::string name = to_lower(call.name);
    const auto arguments = css::split_outside_brackets(call.arguments, ", \t\r\n");
    const bool is_shift = name.starts_with("translate");
    std::vector<double> numbers;
    for (const std::string_view argument : arguments) {
        const double whole = !is_shift                                 ? 1
                             : numbers.empty() && name != "translatey" ? box.width
                                                                       : box.height;
        const auto angle = css::parse_angle(argument);
        const auto number = angle ? angle : pixels_in(argument, whole);
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
    }
    if (numbers.empty())
        return std::nullopt;
    static const std::map<std::string_view, std::string_view> along_one_axis{
        {"translatex", "translate({} 0)"},
        {"translatey", "translate(0 {})"},
        {"translatez", ""},
        {"scalex", "scale({} 1)"},
        {"scaley", "scale(1 {})"},
        {"rotatez", "rotate({})"},
        {"skewx", "skewX({})"},
        {"skewy", "skewY({})"}};
    if (const auto form = along_one_axis.find(name); form != along_one_axis.end())
        return fmt::format(fmt::runtime(form->second), numbers.front());
    const bool has_depth = is_one_of(name, {"translate3d", "scale3d"});
    if (has_depth)
        numbers.resize(2);
    return fmt::format("{}({})", has_depth ? name.substr(0, name.size() - 2) : name,
                       fmt::join(numbers, " "));
}

Point origin_in(const Rect& box, const std::string& written) {
    std::vector<std::string_view> parts = words(written);
    if (parts.empty())
        return {box.x, box.y};
    parts.resize(2, "center");
    if (is_one_of(parts[0], {"top", "bottom"}) || is_one_of(parts[1], {"left", "right"}))
        std::swap(parts[0], parts[1]);
    const auto along = [](std::string_view part, double whole) {
        if (part == "center")
            return whole / 2;
        return is_one_of(part, {"right", "bottom"}) ? whole : pixels_in(part, whole).value_or(0);
    };
    return {box.x + along(parts[0], box.width), box.y + along(parts[1], box.height)};
}

bool turns_about_own_box(const Node& element) {
    return !is_one_of(css::property_of(element, "transform-box"), {"", "view-box"});
}

std::optional<Matrix> transform_in(const Rect& box, const Node& element) {
    std::string functions;
    for (const std::string step : {"translate", "rotate", "scale"})
        if (const std::string value = css::property_of(element, step);
            value != element.get(step) && value != "none")
            functions += fmt::format("{}({})", step, value);
    std::string steps(element.get("transform"));
    if (const std::string styled = css::property_of(element, "transform"); styled != steps) {
        functions += styled == "none" ? "" : styled;
        steps.clear();
    }
    std::string plain;
    for (const std::string_view function : words(trim(functions), ")")) {
        const std::string whole = std::string(trim(function)) + ')';
        const auto call = css::parse_call(whole);
        const auto step = call ? in_plain_numbers(*call, box) : std::nullopt;
        if (!step)
            return std::nullopt;
        plain += *step;
    }
    const auto matrix = svg::parse_transform(plain + steps);
    const auto [x, y] = origin_in(box, css::property_of(element, "transform-origin"));
    if (!matrix)
        return std::nullopt;
    return Matrix{1, 0, 0, 1, x, y} * *matrix * Matrix{1, 0, 0, 1, -x, -y};
}

Rect at_origin(const Rect& viewport) {
    return {0, 0, viewport.width, viewport.height};
}

/// The box round what an element draws, in its own units.
std::optional<Rect> own_box_of(const Node& element, const Rect& viewport) {
    std::vector<Point> points;
    for (const Contour& contour : contours_of(element, viewport, Detail::fine))
        append(points, contour.points);
    for (const Node& child : element.children) {
        if (const auto box = own_box_of(child, viewport)) {
            const auto matrix =
                transform_in(turns_about_own_box(child) ? *box : at_origin(viewport), child);
            append(points, transformed(box->corners(), matrix.value_or(Matrix())));
        }
    }
    return points.empty() ? std::nullopt : std::optional(bounds_of(points));
}

} // namespace

bool is_placed_by_css(const Node& element) {
    const std::string_view style = element.get("style");
    return element.has("transform-origin") || contains(style, "transform") ||
           contains(style, "translate:") || contains(style, "rotate:") || contains(style, "scale:");
}

std::optional<Matrix> transform_of(const Node& element, const Rect& viewport) {
    if (!is_placed_by_css(element))
        return svg::parse_transform(element.get("transform"));
    const auto own_box =
        turns_about_own_box(element) ? own_box_of(element, viewport) : std::nullopt;
    if (element.name == "use" && turns_about_own_box(element))
        return std::nullopt;
    return transform_in(own_box.value_or(at_origin(viewport)), element);
}

} // namespace figrender::shapes
