#include "producers/spec/routing/grid.hpp"

#include <map>

namespace figrender::spec {
namespace {

/// The groups that have one side at each column or row, by their depth. Those at one depth share
/// their tracks, and so bands line up.
using Levels = std::map<int, std::map<int, std::vector<std::size_t>>>;

Levels levels_at(const Spec& spec, Axis axis, int Range::*end) {
    Levels found;
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        int depth = spec.groups[group].is_band ? 0 : 1;
        for (std::size_t outer = 0; outer < group; ++outer)
            depth += !spec.groups[outer].is_band && spec.holds(outer, {true, group});
        found[spec.groups[group].area[axis].*end][depth].push_back(group);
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
    Levels opening = levels_at(spec, axis, &Range::first);
    Levels closing = levels_at(spec, axis, &Range::last);
    for (int cell = 0; cell < spec.count[axis]; ++cell) {
        add(cell == 0 ? Track::margin : Track::gutter);
        for (const auto& [depth, groups] : opening[cell]) {
            add_tab(groups, true);
            add_border(groups, &Range::first);
            add_tab(groups, false);
            add(Track::padding);
        }
        grid.cells[axis].push_back(add(Track::cell));
        for (auto level = closing[cell].rbegin(); level != closing[cell].rend(); ++level) {
            add(Track::padding);
            add_border(level->second, &Range::last);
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
