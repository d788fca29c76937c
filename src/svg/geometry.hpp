#pragma once

#include "svg/tree.hpp"

#include <limits>

namespace figrender::svg {

struct Point {
    double x = 0;
    double y = 0;
};

double distance(Point a, Point b);

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Point centre() const { return {x + width / 2, y + height / 2}; }
    Rect grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    bool holds(Point point) const {
        return x <= point.x && point.x <= x + width && y <= point.y && point.y <= y + height;
    }
    bool encloses(const Rect& other) const {
        return holds({other.x, other.y}) && holds({other.right(), other.bottom()});
    }

    /// Whether they share more than a border.
    bool overlaps(const Rect& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    /// Clockwise from the top left.
    std::vector<Point> corners() const {
        return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    }

    /// The point itself, if it is inside.
    Point nearest_to(Point point) const;

    /// The least rectangle that holds both.
    Rect joined(const Rect& other) const;
};

/// 0 for a point inside.
double distance_to(const Rect& rect, Point point);

/// SVG's `matrix(a b c d e f)`.
struct Matrix {
    double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

    Point operator()(Point point) const {
        return {a * point.x + c * point.y + e, b * point.x + d * point.y + f};
    }
};

/// Applies `inner`, then `outer`.
Matrix operator*(const Matrix& outer, const Matrix& inner);

/// Nothing for one that flattens the plane.
std::optional<Matrix> inverse(const Matrix& matrix);

/// A `transform` attribute.
std::optional<Matrix> parse_transform(std::string_view text);

/// Adds a step at the end of an element's `transform`.
void append_transform(Node& element, const std::string& step);

/// A `<rect>`.
Node rect_element(const Rect& rect, Attributes paint);

inline constexpr double pixels_per_inch = 96;
inline constexpr double default_font_size = 16;

/// The size of a picture that fills whatever window shows it. No percentage of it is a length.
inline constexpr double unknown_length = std::numeric_limits<double>::quiet_NaN();

/// A length in user units. `em` is the font size, and `whole` is what 100% stands for.
std::optional<double> parse_length(std::string_view text, double em, double whole);

/// An attribute as a length, where an em is the default font size.
double length_in(const Node& element, std::string_view attribute, double whole = 0,
                 double otherwise = 0);

/// A number or a percentage; 1 for anything else.
double parse_opacity(std::string_view text);

/// The user space that an `<svg>` element shows: its viewBox, else its size if that is absolute.
std::optional<Rect> view_box(const Node& svg);

/// What percentages refer to inside an `<svg>` element that lies in `outer`.
Rect viewport_of(const Node& svg, const Rect& outer);

/// Fits the viewBox of an `<svg>` into `room`, centred unless it is to be stretched.
Matrix fitting_of(const Node& svg, const Rect& room);

} // namespace figrender::svg
