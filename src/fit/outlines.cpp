#include "fit/outlines.hpp"

#include "base/colour.hpp"
#include "base/containers.hpp"

namespace figrender::fit {
namespace {

/// The cosine of the sharpest turn that is still a curve, and no corner.
constexpr double least_straightness = 0.8;

Point direction_of(const Segment& segment) {
    const double length = svg::distance(segment.from, segment.to);
    return {(segment.to.x - segment.from.x) / length, (segment.to.y - segment.from.y) / length};
}

/// Positive on one side of the segment's line, and negative on the other.
double side_of(Point point, const Segment& segment) {
    return (segment.to.x - segment.from.x) * (point.y - segment.from.y) -
           (segment.to.y - segment.from.y) * (point.x - segment.from.x);
}

bool cross(const Segment& a, const Segment& b) {
    return side_of(a.from, b) * side_of(a.to, b) < 0 && side_of(b.from, a) * side_of(b.to, a) <= 0;
}

/// About where it starts.
Point place_of(const Text& text) {
    const Node* placed = text.node;
    while (!placed->has("y") && !placed->children.empty() && placed->children.front().is_element())
        placed = &placed->children.front();
    return text.to_picture({length_in(*placed, "x"), length_in(*placed, "y")});
}

/// Around all that there is, which may be much less or much more than the picture shows.
Rect area_of(const Scene& scene) {
    std::vector<Point> points = transformed(scene.texts, place_of);
    for (const Shape& shape : scene.shapes)
        points.push_back(shape.bounds.centre());
    const Rect area = points.empty() ? Rect() : shapes::bounds_of(points).grown(1);
    const bool is_usable = std::isnormal(area.width * area.height);
    return is_usable ? area : Rect{0, 0, 1, 1};
}

} // namespace

double separation(const Rect& box, const Rect& other) {
    return std::max({other.x - box.right(), box.x - other.right(), other.y - box.bottom(),
                     box.y - other.bottom()});
}

double separation(const Rect& box, const Segment& segment) {
    const Point along{segment.to.x - segment.from.x, segment.to.y - segment.from.y};
    const double across = std::abs(side_of(box.centre(), segment)) -
                          (std::abs(along.y) * box.width + std::abs(along.x) * box.height) / 2;
    return std::max(separation(box, segment.bounds()),
                    across / std::sqrt(along.x * along.x + along.y * along.y));
}

std::vector<Segment> segments_of(const Contour& contour, bool is_closed) {
    std::vector<Segment> segments;
    const std::vector<Point>& points = contour.points;
    for (std::size_t i = 0; i + (is_closed ? 0 : 1) < points.size(); ++i)
        if (const Point next = points[(i + 1) % points.size()];
            std::isnormal(svg::distance(points[i], next)))
            segments.push_back({points[i], next});
    return segments;
}

Outlines::Outlines(const Scene& scene)
    : scene_(scene), area_(area_of(scene)), line_grid_(new_grid()), shape_grid_(new_grid()) {
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        blends_in_.push_back(scene.shapes[i].stroke_width == 0 && has_colour_behind(i));
        shape_grid_.add(i, scene.shapes[i].bounds);
        if (scene.shapes[i].is_painted())
            add_lines(i);
    }
}

Grid Outlines::new_grid() const {
    constexpr std::size_t fewest_cells = 256;
    constexpr std::size_t shapes_in_cell = 32;
    return {area_,
            std::max(fewest_cells, scene_.texts.size() + scene_.shapes.size() / shapes_in_cell)};
}

void Outlines::add_lines(std::size_t index) {
    const Shape& shape = scene_.shapes[index];
    for (const Contour& contour : shape.contours) {
        Point before;
        for (const Segment& segment :
             segments_of(contour, contour.is_closed || !shape.fill.empty())) {
            const Point direction = direction_of(segment);
            if (direction.x * before.x + direction.y * before.y < least_straightness)
                ++stretches_;
            before = direction;
            add_line({segment, index, stretches_});
        }
    }
}

/// Piece by piece, since the box of a long slanting line covers much of the picture.
void Outlines::add_line(const Line& line) {
    constexpr double most_pieces = 64;
    const Point from = line.segment.from;
    const Point to = line.segment.to;
    const int pieces = static_cast<int>(
        std::min(svg::distance(from, to) / line_grid_.cell_size() + 1, most_pieces));
    const auto point = [&](int step) {
        const double share = 1.0 * step / pieces;
        return Point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
    };
    const double reach = scene_.shapes[line.shape].stroke_width / 2;
    for (int i = 0; i < pieces; ++i)
        line_grid_.add(lines_.size(), Segment{point(i), point(i + 1)}.bounds().grown(reach));
    lines_.push_back(line);
}

bool Outlines::has_colour_behind(std::size_t index) const {
    const Shape& shape = scene_.shapes[index];
    const auto colour = parse_css_colour(shape.fill);
    if (!colour)
        return false;
    const Point centre = shape.bounds.centre();
    const auto is_behind = [&](std::size_t earlier) {
        const Shape& other = scene_.shapes[earlier];
        return other.is_painted() && !other.fill.empty() &&
               other.bounds.width >= shape.bounds.width &&
               other.bounds.height >= shape.bounds.height && other.bounds.holds(centre) &&
               shapes::fills(other.contours, centre, false);
    };
    // Among more shapes than these it is one dot of a plot.
    constexpr std::size_t most_looked_at = 1000;
    const std::vector<std::size_t>& earlier = shape_grid_.at(centre);
    if (earlier.size() > most_looked_at)
        return false;
    const auto behind = std::find_if(earlier.rbegin(), earlier.rend(), is_behind);
    const auto colour_behind =
        parse_css_colour(behind == earlier.rend() ? "white" : scene_.shapes[*behind].fill);
    return colour_behind && colour_behind->rgb() == colour->rgb();
}

std::vector<const Outlines::Line*> Outlines::lines_near(const Rect& area) const {
    return transformed(line_grid_.near(area), [&](std::size_t id) { return &lines_[id]; });
}

std::vector<std::size_t> Outlines::shapes_near(const Rect& area) const {
    return shape_grid_.near(area);
}

bool Outlines::separates(Point a, Point b) const {
    const Segment way{a, b};
    return std::ranges::any_of(lines_near(way.bounds()), [&](const Line* line) {
        return !blends_in(line->shape) && cross(way, line->segment);
    });
}

} // namespace figrender::fit
