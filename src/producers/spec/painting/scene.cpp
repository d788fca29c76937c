#include "producers/spec/painting/scene.hpp"

namespace figrender::spec {

/// A script has 3/4 of the size of what it stands on, and is lowered by 1/4 of that or raised by
/// 2/5, each rounded.
std::pair<int, int> size_and_drop(Font font, std::string_view scripts) {
    constexpr int smallest = 7;
    int size = font.size;
    int drop = 0;
    for (const char script : scripts) {
        drop += script == '^' ? -(size * 2 + 2) / 5 : (size + 2) / 4;
        drop += script == stacked_subscript ? (size + 2) / 5 : 0;
        size = std::max((size * 3 + 2) / 4, smallest);
    }
    return {size, drop};
}

void TextLine::move(Point by) {
    bounds = bounds.moved(by);
    baseline += by[is_turned ? x_axis : y_axis];
}

Rect bounds_of(std::span<const TextLine> lines) {
    Rect bounds = lines.front().bounds;
    for (const TextLine& line : lines)
        bounds = bounds.joined(line.bounds);
    return bounds;
}

Rect Connector::bounds() const {
    Rect all = label.empty() ? Rect{points.front(), points.front()} : bounds_of(label);
    for (const Point point : points)
        all = all.joined({point, point});
    return all;
}

Rect Panel::body() const {
    return {{borders[x_axis].front(), borders[y_axis].front()},
            {borders[x_axis].back(), borders[y_axis].back()}};
}

Rect Panel::visible_rect() const {
    if (has_frame || (!has_cells() && text.empty()))
        return rect;
    if (!has_cells())
        return bounds_of(text).grown(4);
    return heading_lines == 0 ? matrix_bounds : matrix_bounds.joined(bounds_of(text));
}

void Panel::move(Point by) {
    const auto move_rect = [&](Rect& each) { each = each.moved(by); };
    move_rect(rect);
    move_rect(matrix_bounds);
    std::ranges::for_each(tiles, move_rect, &Tile::rect);
    std::ranges::for_each(braces, move_rect, &Brace::rect);
    std::ranges::for_each(occupied, move_rect, &Occupied::rect);
    for (const Axis axis : both_axes)
        for (int& border : borders[axis])
            border += by[axis];
    for (TextLine& line : text)
        line.move(by);
    for (Connector& edge : edges) {
        for (Point& point : edge.points)
            point = plus(point, by);
        for (TextLine& line : edge.label)
            line.move(by);
    }
}

} // namespace figrender::spec
