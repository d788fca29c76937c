#include "svg/geometry.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace figrender::svg {
namespace {

constexpr std::string_view number_separators = " \t\r\n,";

std::optional<std::vector<double>> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    while (!(text = trim(text, number_separators)).empty()) {
        const auto number = take_number(text);
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

Matrix translation(double x, double y) {
    return {1, 0, 0, 1, x, y};
}

std::optional<Matrix> transform_function(std::string_view name, std::vector<double> values) {
    if (values.empty())
        return std::nullopt;
    const bool has_one_value = values.size() == 1;
    values.resize(6);
    const double angle = values[0] * std::numbers::pi / 180;
    if (name == "matrix")
        return Matrix{values[0], values[1], values[2], values[3], values[4], values[5]};
    if (name == "translate")
        return translation(values[0], values[1]);
    if (name == "scale")
        return Matrix{values[0], 0, 0, values[has_one_value ? 0 : 1]};
    if (name == "rotate")
        return translation(values[1], values[2]) *
               Matrix{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)} *
               translation(-values[1], -values[2]);
    if (name == "skewX")
        return Matrix{.c = std::tan(angle)};
    if (name == "skewY")
        return Matrix{.b = std::tan(angle)};
    return std::nullopt;
}

} // namespace

double distance(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Point Rect::nearest_to(Point point) const {
    return {std::clamp(point.x, x, x + width), std::clamp(point.y, y, y + height)};
}

double distance_to(const Rect& rect, Point point) {
    return distance(point, rect.nearest_to(point));
}

Rect Rect::joined(const Rect& other) const {
    const Point low{std::min(x, other.x), std::min(y, other.y)};
    return {low.x, low.y, std::max(x + width, other.x + other.width) - low.x,
            std::max(y + height, other.y + other.height) - low.y};
}

Matrix operator*(const Matrix& outer, const Matrix& inner) {
    const Point origin = outer({inner.e, inner.f});
    return {outer.a * inner.a + outer.c * inner.b,
            outer.b * inner.a + outer.d * inner.b,
            outer.a * inner.c + outer.c * inner.d,
            outer.b * inner.c + outer.d * inner.d,
            origin.x,
            origin.y};
}

std::optional<Matrix> inverse(const Matrix& matrix) {
    const auto [a, b, c, d, e, f] = matrix;
    const double area = a * d - b * c;
    if (!std::isnormal(area))
        return std::nullopt;
    return Matrix{
        d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area};
}

std::optional<Matrix> parse_transform(std::string_view text) {
    Matrix matrix;
    for (const std::string_view call : words(trim(text), ")")) {
        const auto parts = split(call, '(');
        const auto values = parts.size() == 2 ? parse_numbers(parts[1]) : std::nullopt;
        const auto step =
            values ? transform_function(trim(parts[0], number_separators), *values) : std::nullopt;
        if (!step)
            return std::nullopt;
        matrix = matrix * *step;
    }
    return matrix;
}

void append_transform(Node& element, const std::string& step) {
    element.attributes["transform"] = trim(std::string(element.get("transform")) + ' ' + step);
}

Node rect_element(const Rect& rect, Attributes paint) {
    paint.insert({{"x", format_number(rect.x)},
                  {"y", format_number(rect.y)},
                  {"width", format_number(rect.width)},
                  {"height", format_number(rect.height)}});
    return {"rect", std::move(paint)};
}

std::optional<double> parse_length(std::string_view text, double em, double whole) {
    constexpr double inch = pixels_per_inch;
    constexpr double largest = 1e9; // Keeps every later product finite.
    const std::initializer_list<std::pair<std::string_view, double>> units{
        {"", 1},           {"px", 1},           {"pt", inch / 72},   {"pc", inch / 6},
        {"in", inch},      {"cm", inch / 2.54}, {"mm", inch / 25.4}, {"em", em},
        {"ex", em * 0.54}, {"%", whole / 100}};
    text = trim(text);
    if (const auto number = take_number(text))
        for (const auto& [unit, size] : units)
            if (unit == to_lower(text) && std::abs(*number * size) < largest)
                return *number * size;
    return std::nullopt;
}

double length_in(const Node& element, std::string_view attribute, double whole, double otherwise) {
    return parse_length(element.get(attribute), default_font_size, whole).value_or(otherwise);
}

double parse_opacity(std::string_view text) {
    return parse_length(text, 1, 1).value_or(1);
}

std::optional<Rect> view_box(const Node& svg) {
    if (const auto box = parse_numbers(svg.get("viewBox")); box && box->size() == 4)
        return Rect{(*box)[0], (*box)[1], (*box)[2], (*box)[3]};
    const double width = length_in(svg, "width");
    const double height = length_in(svg, "height");
    return width > 0 && height > 0 ? std::optional(Rect{0, 0, width, height}) : std::nullopt;
}

Rect viewport_of(const Node& svg, const Rect& outer) {
    return view_box(svg).value_or(Rect{0, 0, length_in(svg, "width", outer.width, outer.width),
                                       length_in(svg, "height", outer.height, outer.height)});
}

Matrix fitting_of(const Node& svg, const Rect& room) {
    const Rect box = svg.has("viewBox") ? view_box(svg).value_or(Rect{}) : Rect{};
    if (box.width <= 0 || box.height <= 0)
        return translation(room.x, room.y);
    Point scale{room.width / box.width, room.height / box.height};
    if (svg.get("preserveAspectRatio") != "none")
        scale.x = scale.y = std::min(scale.x, scale.y);
    const Point shift{room.centre().x - box.centre().x * scale.x,
                      room.centre().y - box.centre().y * scale.y};
    return {scale.x, 0, 0, scale.y, shift.x, shift.y};
}

} // namespace figrender::svg
