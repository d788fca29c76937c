#include "shapes/contours.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace figrender::shapes {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// Reads path data up to its first mistake, as a browser does.
class PathReader {
public:
    PathReader(std::string_view data, Detail detail)
        : rest_(data), pieces_of_curve_(detail == Detail::fine ? 12 : 6) {}

    std::vector<Contour> read(char verb = 0) {
        while (is_sound_ && !skip_separators().empty()) {
            if (is_ascii_letter(rest_.front()))
                verb = take_character();
            else if (verb == 'z' || verb == 'Z')
                break;
            follow(verb);
            verb = verb == 'M' ? 'L' : verb == 'm' ? 'l' : verb;
        }
        return std::move(contours_);
    }

private:
    std::string_view skip_separators() { return rest_ = trim(rest_, " \t\r\n,"); }

    char take_character() {
        is_sound_ &= !skip_separators().empty();
        const char first = is_sound_ ? rest_.front() : '0';
        rest_.remove_prefix(is_sound_ ? 1 : 0);
        return first;
    }

    double number() {
        skip_separators();
        const auto value = take_number(rest_);
        is_sound_ &= value.has_value();
        return value.value_or(0);
    }

    void follow(char verb) {
        const bool is_relative = verb >= 'a';
        const Point origin = is_relative ? pen_ : Point{};
        const auto point = [&] { return Point{origin.x + number(), origin.y + number()}; };
        const Point mirrored{2 * pen_.x - control_.x, 2 * pen_.y - control_.y};
        switch (is_relative ? verb : verb - 'A' + 'a') {
        case 'm':
            contours_.emplace_back();
            return line_to(point());
        case 'l':
            return line_to(point());
        case 'h':
            return line_to({origin.x + number(), pen_.y});
        case 'v':
            return line_to({pen_.x, origin.y + number()});
        case 'c':
            return curve_through({pen_, point(), point(), point()});
        case 's':
            return curve_through({pen_, mirrored, point(), point()});
        case 'q':
            return curve_through({pen_, point(), point()});
        case 't':
            return curve_through({pen_, mirrored, point()});
        case 'a':
            return follow_arc(origin);
        case 'z':
            return close();
        default:
            is_sound_ = false;
        }
    }

    void line_to(Point point) {
        is_sound_ &= !contours_.empty();
        if (!is_sound_)
            return;
        if (contours_.back().is_closed)
            contours_.push_back({{pen_}});
        contours_.back().points.push_back(pen_ = control_ = point);
    }

    void close() {
        if (contours_.empty() || contours_.back().points.empty())
            return;
        contours_.back().is_closed = true;
        pen_ = control_ = contours_.back().points.front();
    }

    void curve_through(const std::vector<Point>& controls) {
        for (int piece = 1; piece <= pieces_of_curve_; ++piece) {
            const double along = 1.0 * piece / pieces_of_curve_;
            std::vector<Point> points = controls;
            for (; points.size() > 1; points.pop_back())
                for (std::size_t i = 0; i + 1 < points.size(); ++i)
                    points[i] = {std::lerp(points[i].x, points[i + 1].x, along),
                                 std::lerp(points[i].y, points[i + 1].y, along)};
            line_to(points.front());
        }
        control_ = controls[controls.size() - 2];
    }

    /// The ellipse's tilt is passed over; corners and circles have none.
    void follow_arc(Point origin) {
        Point radii{std::abs(number()), std::abs(number())};
        number(); // The tilt.
        const bool is_large = take_character() == '1';
        const bool is_clockwise = take_character() == '1';
        const Point start = pen_;
        const Point end{origin.x + number(), origin.y + number()};
        const Point half{(end.x - start.x) / 2 / radii.x, (end.y - start.y) / 2 / radii.y};
        const double reach = std::hypot(half.x, half.y);
        if (std::isnormal(reach)) {
            radii = {radii.x * std::max(reach, 1.0), radii.y * std::max(reach, 1.0)};
            const double small = 2 * std::asin(std::min(reach, 1.0));
            const double sweep = (is_large ? full_turn - small : small) * (is_clockwise ? 1 : -1);
            const double first =
                std::atan2(half.y, half.x) - sweep / 2 - std::copysign(full_turn / 4, sweep);
            for (int piece = 1; piece < pieces_of_curve_; ++piece) {
                const double angle = first + sweep * piece / pieces_of_curve_;
                line_to({start.x + radii.x * (std::cos(angle) - std::cos(first)),
                         start.y + radii.y * (std::sin(angle) - std::sin(first))});
            }
        }
        line_to(end);
    }

    std::string_view rest_;
    int pieces_of_curve_;
    bool is_sound_ = true;
    Point pen_;
    Point control_;
    std::vector<Contour> contours_;
};

Contour ellipse_contour(Point centre, Point radii, Detail detail) {
    const int pieces_of_ellipse = detail == Detail::fine ? 48 : 16;
    Contour contour{.is_closed = true};
    for (int piece = 0; piece < pieces_of_ellipse; ++piece) {
        const double angle = full_turn * piece / pieces_of_ellipse;
        contour.points.push_back(
            {centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
    }
    return contour;
}

Contour rounded_contour(const Rect& box, Point radii) {
    constexpr int pieces_of_corner = 6;
    radii = {std::min(radii.x, box.width / 2), std::min(radii.y, box.height / 2)};
    const Rect centres{box.x + radii.x, box.y + radii.y, box.width - 2 * radii.x,
                       box.height - 2 * radii.y};
    Contour contour{.is_closed = true};
    for (double start = full_turn / 2; const Point centre : centres.corners()) {
        for (int piece = 0; piece <= pieces_of_corner; ++piece) {
            const double angle = start + full_turn / 4 * piece / pieces_of_corner;
            contour.points.push_back(
                {centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
        }
        start += full_turn / 4;
    }
    return contour;
}

} // namespace

std::vector<Contour> contours_of(const Node& element, const Rect& viewport, Detail detail) {
    const auto point = [&](const char* x, const char* y) {
        return Point{length_in(element, x, viewport.width), length_in(element, y, viewport.height)};
    };
    std::vector<Contour> contours;
    if (is_one_of(element.name, {"rect", "image"})) {
        const auto [left, top] = point("x", "y");
        const auto [width, height] = point("width", "height");
        const Rect box{left, top, width, height};
        const Point radii = point(element.has("rx") ? "rx" : "ry", element.has("ry") ? "ry" : "rx");
        const bool is_rounded = detail == Detail::fine && radii.x > 0 && radii.y > 0;
        contours = {is_rounded ? rounded_contour(box, radii) : Contour{box.corners(), true}};
    } else if (is_one_of(element.name, {"circle", "ellipse"})) {
        contours = {ellipse_contour(
            point("cx", "cy"), element.has("r") ? point("r", "r") : point("rx", "ry"), detail)};
    } else if (element.name == "line") {
        contours = {{{point("x1", "y1"), point("x2", "y2")}}};
    } else if (is_one_of(element.name, {"polygon", "polyline"})) {
        const std::string data =
            std::string(element.get("points")) + (element.name == "polygon" ? "Z" : "");
        contours = PathReader(data, detail).read('M');
    } else if (element.name == "path") {
        contours = PathReader(element.get("d"), detail).read();
    }
    std::erase_if(contours, [](const Contour& contour) { return contour.points.size() < 2; });
    return contours;
}

Rect bounds_of(const std::vector<Point>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

Rect bounds_of(const std::vector<Contour>& contours) {
    Rect bounds = bounds_of(contours.front().points);
    for (const Contour& contour : contours)
        bounds = bounds.joined(bounds_of(contour.points));
    return bounds;
}

bool fills(const std::vector<Contour>& contours, Point point, bool is_even_odd) {
    int winding = 0;
    for (const Contour& contour : contours) {
        Point from = contour.points.back();
        for (const Point to : contour.points) {
            if ((from.y <= point.y) != (to.y <= point.y) &&
                point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
                winding += from.y < to.y ? 1 : -1;
            from = to;
        }
    }
    return (is_even_odd ? winding % 2 : winding) != 0;
}

bool lengthen(std::vector<Point>& chain, const std::vector<Point>& piece) {
    constexpr double same_point = 0.6; // Two ends may have been rounded apart.
    if (distance(chain.back(), piece.front()) < same_point)
        chain.insert(chain.end(), piece.begin() + 1, piece.end());
    else if (distance(chain.back(), piece.back()) < same_point)
        chain.insert(chain.end(), piece.rbegin() + 1, piece.rend());
    else
        return false;
    return true;
}

} // namespace figrender::shapes
