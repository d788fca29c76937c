#include "producers/spec/layout/label_placer.hpp"

#include "producers/spec/painting/theme.hpp"

#include <climits>

namespace figrender::spec {
namespace {

constexpr int extra_line_cost = 30;
constexpr int upright_line_cost = 8;
constexpr int unusual_side_cost = 3;
constexpr int most_off_centre_cost = 20; // 1 for each 8 pixels from the middle of the line.
constexpr int tight_line_cost = 16; // 1 less for each pixel that the line has to spare at each end.

svg::Rect as_area(const Rect& rect) {
    return {1.0 * rect.low[x_axis], 1.0 * rect.low[y_axis], 1.0 * rect.size(x_axis),
            1.0 * rect.size(y_axis)};
}

/// All that a label may cover there.
Rect strip_at(const LabelSite& site, Size size) {
    constexpr int furthest = 400; // From the middle, so that a long line costs no more time.
    const auto [line, along, side, cost, overhang] = site;
    const int beyond = std::min(static_cast<int>(overhang * (size[along] + 1)),
                                furthest + size[along] - line.size(along) / 2);
    const int near = line.low[other(along)] + side * label_gap;
    return Rect::between(
        oriented(along, line.low[along] - beyond, near),
        oriented(along, line.high[along] + beyond, near + side * size[other(along)]));
}

/// The part of `strip` of that length that is nearest its middle, and has no worse an overlap. What
/// is `near` is in order.
std::optional<Rect> free_part(Rect strip, Axis along, int length,
                              std::span<const std::pair<Range, Overlap>> near, Overlap worst) {
    const int ideal = strip.middle(along) - length / 2;
    std::optional<int> best;
    int free_from = strip.low[along];
    const auto try_up_to = [&](int end) {
        if (end - length < free_from)
            return;
        // A little away from what is in the way, if the gap allows.
        const int slack = std::min(6, (end - length - free_from) / 2);
        const int start = std::clamp(ideal, free_from + slack, end - length - slack);
        if (!best || std::abs(start - ideal) < std::abs(*best - ideal))
            best = start;
    };
    for (const auto& [range, overlap] : near) {
        if (overlap > worst) {
            try_up_to(range.first);
            free_from = std::max(free_from, range.last);
        }
    }
    try_up_to(strip.high[along]);
    strip.low[along] = best.value_or(0);
    strip.high[along] = strip.low[along] + length;
    return best ? std::optional(strip) : std::nullopt;
}

} // namespace

std::vector<const Paragraph*> wrappings_of(const Text& label, Ruler& ruler, int least_measure) {
    std::vector<const Paragraph*> found;
    for (const int measure : {200, 130, 90, 64, 40})
        if (const Paragraph& text = ruler.wrap(label, label_font, std::max(measure, least_measure));
            found.empty() ? !text.lines.empty() : text.size[x_axis] < found.back()->size[x_axis])
            found.push_back(&text);
    return found;
}

int cost_at(const LabelSite& site, const Paragraph& text) {
    const bool is_usual = site.side == (site.along == x_axis ? -1 : 1); // Above, or to the right.
    return site.cost + extra_line_cost * static_cast<int>(text.lines.size()) +
           (site.along == y_axis ? upright_line_cost : 0) + (is_usual ? 0 : unusual_side_cost);
}

Align align_at(const LabelSite& site) {
    return site.along == x_axis ? Align::centre : site.side > 0 ? Align::left : Align::right;
}

LabelPlacer::LabelPlacer(const Rect& bounds, std::size_t squares)
    : bounds_(bounds), grid_(as_area(bounds), squares) {}

std::size_t LabelPlacer::add(const Rect& rect, Overlap overlap,
                             std::optional<std::size_t> belongs_to) {
    if (rect.overlaps(bounds_))
        grid_.add(things_.size(), as_area(rect));
    things_.push_back({rect, overlap, belongs_to});
    return things_.size() - 1;
}

std::optional<LabelPlace> LabelPlacer::find(std::size_t edge, std::span<const LabelSite> sites,
                                            std::span<const Paragraph* const> wrappings,
                                            Overlap worst) const {
    std::optional<LabelPlace> best;
    int least = INT_MAX;
    const auto consider = [&](const LabelSite& site, const Paragraph& text) {
        const Axis along = site.along;
        const Rect strip = strip_at(site, text.size);
        const int spare = site.line.size(along) - text.size[along];
        const int base =
            cost_at(site, text) + std::clamp(tight_line_cost - spare / 2, 0, tight_line_cost);
        if (base >= least || strip.size(along) < text.size[along] || !bounds_.encloses(strip))
            return;
        std::vector<std::pair<Range, Overlap>> near;
        grid_.for_each_near(as_area(strip), [&](std::size_t index) {
            if (const auto& [rect, overlap, owner] = things_[index];
                owner != edge && rect.overlaps(strip))
                near.push_back({{rect.low[along], rect.high[along]}, overlap});
        });
        std::ranges::sort(near);
        for (const Overlap overlap : {Overlap::none, Overlap::crowded, Overlap::cells,
                                      Overlap::shading, Overlap::collision}) {
            if (overlap > worst || base + static_cast<int>(overlap) >= least)
                return;
            const auto rect = free_part(strip, along, text.size[along], near, overlap);
            if (!rect)
                continue;
            const int off_centre = std::abs(rect->middle(along) - site.line.middle(along));
            if (const int cost = base + static_cast<int>(overlap) +
                                 std::min(most_off_centre_cost, off_centre / 8);
                cost < least) {
                least = cost;
                best = {*rect, &text, align_at(site), overlap};
            }
        }
    };
    for (const LabelSite& site : sites)
        for (const Paragraph* text : wrappings)
            consider(site, *text);
    return best;
}

} // namespace figrender::spec
