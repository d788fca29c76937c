#include "producers/spec/layout/enclosures.hpp"

#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

constexpr Size tab_padding{12, 3};
constexpr int tab_clearance = 12;
constexpr int band_padding = 16;
constexpr int group_padding = 12;
constexpr int padding_below_label = 2;
constexpr int shortest_edge = 24;

// Less than other gutters, since a border parts things well by itself.
constexpr int gutter_above_band = 28;
constexpr int gutter_above_tab = 18;
constexpr int gutter_beside_group = 20;

} // namespace

Enclosures::Enclosures(const Spec& spec, const Plan& plan, Ruler& ruler, int measure)
    : spec_(spec), grid_(plan.grid), lanes_(plan.lanes) {
    for (std::size_t i = 0; i < spec.groups.size(); ++i) {
        const Group& group = spec.groups[i];
        // An edge must pass to the right of the label, which would widen its column.
        const bool is_passed =
            !group.is_band && grid_.tabs[i] &&
            std::ranges::any_of(
                lanes_.in_track[x_axis][grid_.cells[x_axis][group.area.columns.first]],
                [&](int lane) { return lanes_.all[lane].reaches(*grid_.tabs[i]); });
        labels_.push_back(&ruler.wrap(
            group.label, group.is_band ? heading_font : group_font,
            is_passed ? measure / 2 : measure * std::min(group.area.columns.count(), 2)));
    }
}

Size Enclosures::tab_size(std::size_t group) const {
    const Paragraph& label = *labels_[group];
    return label.lines.empty() ? Size{} : plus(label.size, plus(tab_padding, tab_padding));
}

void Enclosures::add_wishes(Axis axis, AxisWishes& wishes) const {
    const std::vector<Track>& tracks = grid_.tracks[axis];
    std::vector<int>& sizes = wishes.least_sizes;
    const auto narrow_gutter = [&](int track, int size) {
        if (tracks[track] == Track::gutter)
            sizes[track] = std::min(sizes[track], size);
    };
    for (std::size_t i = 0; i < spec_.groups.size(); ++i) {
        const bool is_band = spec_.groups[i].is_band;
        const auto [first, last] = grid_.groups[i][axis];
        const Size tab = tab_size(i);
        const int padding = is_band ? band_padding : group_padding;
        // A group with no label may share the strip of one beside it.
        const bool has_strip_inside = tracks[first + 1] == Track::tab;
        sizes[first + (has_strip_inside ? 2 : 1)] =
            has_strip_inside ? padding_below_label : padding;
        sizes[last - 1] = padding;
        if (has_strip_inside)
            sizes[first + 1] = std::max(sizes[first + 1], group_padding);
        if (!is_band) {
            narrow_gutter(first - 1, gutter_beside_group);
            narrow_gutter(last + 1, gutter_beside_group);
        } else if (axis == y_axis) {
            narrow_gutter(grid_.tabs[i].value_or(first) - 1,
                          tab == Size{} ? gutter_above_band : gutter_above_tab);
        }
        if (tab == Size{})
            continue;
        if (axis == y_axis) {
            sizes[*grid_.tabs[i]] = std::max(sizes[*grid_.tabs[i]], tab[y_axis]);
        } else {
            const int size = tab[x_axis] + (is_band ? tab_clearance : 0);
            wishes.tabs.push_back({{first, last}, *grid_.tabs[i], size});
            wishes.demands.push_back({{first, last}, size});
        }
    }
    // An edge that only crosses a padding must be more than its arrowhead.
    for (const Lane& lane : lanes_.all)
        if (const int track = lane.low.track + 1; lane.along == axis &&
                                                  lane.high.track == track + 1 &&
                                                  lane.low.next < 0 && lane.high.next < 0)
            sizes[track] = std::max(sizes[track], shortest_edge);
}

std::vector<Enclosure> Enclosures::draw(const Borders& tracks) const {
    std::vector<Enclosure> drawn;
    for (std::size_t i = 0; i < spec_.groups.size(); ++i) {
        Enclosure& group = drawn.emplace_back(
            Enclosure{rect_between(grid_.groups[i], tracks), group_look(spec_, spec_.groups[i])});
        if (labels_[i]->lines.empty())
            continue;
        group.tab = Rect::at({group.rect.low[x_axis], tracks[y_axis][*grid_.tabs[i]]}, tab_size(i));
        labels_[i]->place(group.tab->moved(tab_padding), Align::left, group.look.ink, group.text);
        // With no outline of its own, it needs less room beside it.
        if (!spec_.groups[i].is_band)
            group.tab->high[x_axis] -= tab_padding[x_axis] - label_gap - 1;
    }
    return drawn;
}

} // namespace figrender::spec
