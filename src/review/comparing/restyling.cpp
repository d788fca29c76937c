#include "review/comparing/restyling.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

/// What `look` has and `other` lacks.
std::string detail_of(const Look& look, const Look& other, bool is_resized) {
    std::vector<std::string> words;
    if (look.outline != other.outline && !look.outline.empty())
        words.push_back(look.outline);
    std::ranges::set_difference(look.style, other.style, std::back_inserter(words));
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::ranges::set_difference(look.colours, other.colours, std::back_inserter(words));
    if (is_resized)
        words.push_back(format_number(look.size, 1) + " px");
    return join(words, ", ");
}

/// A number for each new heading of its contours: left or right, up or down, or both.
std::u32string headings_of(const Shape& shape) {
    constexpr double level = 0.02;
    const auto way = [](double step) { return step > level ? 1 : step < -level ? 2 : 0; };
    std::u32string headings;
    for (const auto& [points, is_closed] : shape.contours) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            const char32_t heading =
                3 * way(points[i].x - points[i - 1].x) + way(points[i].y - points[i - 1].y);
            if (heading != 0 && !headings.ends_with(heading))
                headings += heading;
        }
    }
    return headings;
}

bool has_same_points(const Shape& before, const Shape& after) {
    const auto is_same = [&](svg::Point a, svg::Point b) {
        return svg::distance({a.x - before.box.x, a.y - before.box.y},
                             {b.x - after.box.x, b.y - after.box.y}) < 1;
    };
    return std::ranges::equal(before.contours, after.contours,
                              [&](const shapes::Contour& a, const shapes::Contour& b) {
                                  return std::ranges::equal(a.points, b.points, is_same);
                              });
}

} // namespace

double zoom_of(const Pairing& pairing) {
    std::vector<double> ratios;
    for (Index i = 0; i < pairing.pictures[older]->labels.size(); ++i) {
        const double size = pairing.label(older, i).look.size;
        if (const auto partner = pairing.labels.partner_of(older, i); partner && size > 0)
            ratios.push_back(pairing.label(newer, *partner).look.size / size);
    }
    std::ranges::sort(ratios);
    return ratios.empty() ? 1 : ratios[ratios.size() / 2];
}

std::optional<Restyling> restyling_between(const Look& before, const Look& after, double zoom) {
    const bool is_resized =
        !is_about(before.size, after.size) && !is_about(before.size * zoom, after.size);
    const bool is_restyled =
        is_resized || before.outline != after.outline || before.style != after.style;
    if (!is_restyled && before.colours == after.colours)
        return std::nullopt;
    return Restyling{is_restyled ? Edit::Action::restyled : Edit::Action::recoloured,
                     {detail_of(before, after, is_resized), detail_of(after, before, is_resized)}};
}

Outlines compare_outlines(const Shape& before, const Shape& after) {
    constexpr std::size_t most_headings = 20; // A cloud or a sketch has more, which come by chance.
    if (is_same_size(before.box, after.box) && has_same_points(before, after))
        return Outlines::same;
    const std::u32string old = headings_of(before);
    const std::u32string fresh = headings_of(after);
    if (old == fresh)
        return is_same_size(before.box, after.box) && !tip_of_pointer(after) ? Outlines::may_differ
                                                                             : Outlines::same;
    const bool is_plain = std::max(old.size(), fresh.size()) <= most_headings &&
                          !tip_of_pointer(before) && !tip_of_pointer(after);
    // A tab that comes to reach the corner changes only a few.
    return is_plain && 3 * edit_distance(old, fresh) > old.size() ? Outlines::other
                                                                  : Outlines::may_differ;
}

bool is_about(double size, double other) {
    constexpr double rounding = 0.06;
    return std::abs(size - other) <= rounding * std::max(size, other);
}

} // namespace figrender::review
