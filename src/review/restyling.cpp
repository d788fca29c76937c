#include "review/restyling.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

bool is_about(double size, double other) {
    constexpr double rounding = 0.06;
    return std::abs(size - other) <= rounding * std::max(size, other);
}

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

std::optional<Restyling> compare_looks(const Look& before, const Look& after, double zoom) {
    const bool is_resized =
        !is_about(before.size, after.size) && !is_about(before.size * zoom, after.size);
    const bool is_restyled =
        is_resized || before.outline != after.outline || before.style != after.style;
    if (!is_restyled && before.colours == after.colours)
        return std::nullopt;
    return Restyling{is_restyled ? Edit::Action::restyled : Edit::Action::recoloured,
                     {detail_of(before, after, is_resized), detail_of(after, before, is_resized)}};
}

} // namespace figrender::review
