#include "producers/spec/routing/grid.hpp"

#include <map>

namespace figrender::spec {
namespace {

/// The groups that have one side at one column or row, from the innermost outward. Those at one
/// level share their tracks.
using Levels = std::vector<std::vector<std::size_t>>;

std::map<int, Levels> levels_at(const Spec& spec, Side side) {
    std::map<int, Levels> found;
    for (std::size_t group = spec.groups.size(); group-- > 0;) {
        const Group& outer = spec.groups[group];
        const Range cells = outer.area[axis_of(side)];
        Levels& levels = found[direction_of(side) > 0 ? cells.last : cells.first];
        // A band goes round all other groups, so that bands line up.
        const auto is_inside = [&](std::size_t inner) {
            return outer.is_band ? !spec.groups[inner].is_band
                                 : outer.area.overlaps(spec.groups[inner].area);
        };
        std::size_t level = levels.size();
        while (level > 0 && std::ranges::none_of(levels[level - 1], is_inside))
            --level;
        levels.resize(std::max(levels.size(), level + 1));
        levels[level].push_back(group);
    }
    return found;
}

void lay_tracks(const Spec& spec, Axis axis, Grid& grid) {
    std::vector<Track>& tracks = grid.tracks[axis];
    const auto add = [&](Track track) {
        tracks.push_back(track);
        return grid.count(axis) - 1;
    };
    const auto add_tab = [&](const std::vector<std::size_t>& groups, bool of_bands) {
        const int strip = grid.count(axis);
        for (const std::size_t index : groups) {
            const Group& group = spec.groups[index];
            if (axis == y_axis && group.is_band == of_bands && group.label.is_given()) {
                tracks.resize(strip + 1, Track::tab);
                grid.tabs[index] = strip;
            }
        }
    };
    const auto add_border = [&](const std::vector<std::size_t>& groups, int Range::*end) {
        const int track = add(Track::border);
        for (const std::size_t group : groups)
            grid.groups[group][axis].*end = track;
    };
    auto opening = levels_at(spec, side_toward(axis, -1));
    auto closing = levels_at(spec, side_toward(axis, 1));
    for (int cell = 0; cell < spec.count[axis]; ++cell) {
        add(cell == 0 ? Track::margin : Track::gutter);
        for (auto level = opening[cell].rbegin(); level != opening[cell].rend(); ++level) {
            add_tab(*level, true);
            add_border(*level, &Range::first);
            add_tab(*level, false);
            add(Track::padding);
        }
        grid.cells[axis].push_back(add(Track::cell));
        for (const std::vector<std::size_t>& level : closing[cell]) {
            add(Track::padding);
            add_border(level, &Range::last);
        }
    }
    add(Track::margin);
}

} // namespace

Block Grid::block_of(const Area& area) const {
    return {{cells[x_axis][area.columns.first], cells[x_axis][area.columns.last]},
            {cells[y_axis][area.rows.first], cells[y_axis][area.rows.last]}};
}

Spot Grid::middle_of(const Area& area) const {
    Spot spot{};
    for (const Axis axis : both_axes) {
        spot[axis] = cells[axis][(area[axis].first + area[axis].last) / 2];
        while (area[axis].count() % 2 == 0 && tracks[axis][spot[axis]] != Track::gutter)
            ++spot[axis];
    }
    return spot;
}

Grid make_grid(const Spec& spec) {
    Grid grid;
    grid.groups.resize(spec.groups.size());
    grid.tabs.resize(spec.groups.size());
    for (const Axis axis : both_axes)
        lay_tracks(spec, axis, grid);
    return grid;
}

} // namespace figrender::spec
