#include "fit/placement.hpp"

#include <limits>

namespace figrender::fit {
namespace {

// What a reader loses, in terms of one more line.
constexpr double cost_of_em_shifted = 1;
constexpr double cost_of_em_overrun = 3;

/// Han and Latin sit differently on a line, so any label may move by this many ems.
constexpr double nudge = 0.3;

/// How far a label may move along one axis, if it is longer than its original by `growth`. It goes
/// on covering the original's place.
std::vector<double> shifts_along(const Alignment& alignment, double growth, double em,
                                 bool is_across) {
    if (alignment.is_centred_in_room && is_across)
        return {0};
    std::vector<double> shifts{0};
    for (const double share : {1.0 / 3, 2.0 / 3, 1.0})
        shifts.insert(shifts.end(), {nudge * em * share, -nudge * em * share});
    if (alignment.is_centred_in_room)
        return shifts;
    constexpr int steps = 5;
    const double slack = std::abs(growth);
    for (int step = 1; step <= steps; ++step)
        for (const double most : {alignment.share * slack, (alignment.share - 1) * slack})
            if (most != 0)
                shifts.push_back(std::copysign(nudge * em, most) + most * step / steps);
    return shifts;
}

struct Trial {
    Placement placement;
    double overlap = std::numeric_limits<double>::infinity();
    double cost = 0;
};

void try_setting(const Site& site, const Block& setting, Placement placement, Trial& best) {
    placement.shift = site.shift_for(setting, scale_at(placement.step));
    const Block block = setting.mapped(placement.matrix());
    const Rect ink = block.ink();
    const Rect original = site.original.ink();
    const double em = site.original.em;
    const std::vector<double> xs = shifts_along(site.across, ink.width - original.width, em, true);
    const std::vector<double> ys = shifts_along(site.down, ink.height - original.height, em, false);
    const auto [left, right] = std::ranges::minmax(xs);
    const auto [up, down] = std::ranges::minmax(ys);
    const Rect reach{ink.x + left, ink.y + up, ink.width + right - left, ink.height + down - up};
    const Room::Walls walls = site.room.walls_within(reach, site.neighbours_within(reach));

    const bool is_last_resort = placement.step == steps_to_smallest;
    std::vector<Rect> lines = block.lines;
    for (const double x : xs) {
        for (const double y : ys) {
            double cost = static_cast<double>(lines.size()) +
                          cost_of_em_shifted * (std::abs(x) + std::abs(y)) / em;
            if (best.overlap == 0 && cost >= best.cost)
                continue;
            for (std::size_t i = 0; i < lines.size(); ++i) {
                lines[i].x = block.lines[i].x + x;
                lines[i].y = block.lines[i].y + y;
            }
            const auto [overlap, overrun] =
                walls.crowding(lines, is_last_resort ? best.overlap : 0);
            cost += cost_of_em_overrun * overrun;
            if ((overlap == 0 || is_last_resort) &&
                std::pair(overlap, cost) < std::pair(best.overlap, best.cost))
                best = {{placement.setting,
                         placement.step,
                         {placement.shift.x + x, placement.shift.y + y},
                         overlap == 0},
                        overlap,
                        cost};
        }
    }
}

} // namespace

Point Site::shift_for(const Block& block, double scale) const {
    // Baselines are not in the middle of their letters, and smaller letters rise less from them.
    const double sinking = (original.extent.centre().y - original.ink().centre().y) * (1 - scale);
    return {across.at - (block.extent.x + block.extent.width * across.share) * scale,
            down.at - (block.extent.y + block.extent.height * down.share) * scale - sinking};
}

bool Site::has_room_for(const Block& block) const {
    const auto [overlap, overrun] =
        room.walls_within(block.ink(), neighbours_within(block.ink())).crowding(block.lines, 0);
    return overlap == 0 && overrun == 0;
}

Placement Site::place(const std::vector<Setting>& settings, int first_step) const {
    Trial best{{.step = steps_to_smallest}};
    for (int step = first_step; step <= steps_to_smallest && !best.placement.fits; ++step)
        for (std::size_t i = 0; i < settings.size(); ++i)
            try_setting(*this, settings[i].block, {i, step}, best);
    return best.placement;
}

} // namespace figrender::fit
