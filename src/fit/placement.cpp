#include "fit/placement.hpp"

#include <limits>
#include <tuple>

namespace figrender::fit {
namespace {

// What a reader loses, in terms of one more line.
constexpr double cost_of_em_shifted = 1;
constexpr double cost_of_em_overrun = 3;
constexpr double cost_of_em_touched = 6;

/// Han and Latin sit differently on a line, so any label may move by this many ems.
constexpr double nudge = 0.3;

/// How far a label may move along one axis, if it is longer than its original by `growth`. The
/// longer of the two goes on covering the shorter.
std::vector<double> shifts_along(const Alignment& alignment, double growth, double em,
                                 bool is_across) {
    if (alignment.is_fixed && is_across)
        return {0};
    std::vector<double> shifts{0};
    for (const double share : {1.0 / 3, 2.0 / 3, 1.0})
        shifts.insert(shifts.end(), {nudge * em * share, -nudge * em * share});
    if (alignment.is_fixed)
        return shifts;
    constexpr int steps = 5;
    for (int step = 1; step <= steps; ++step)
        for (const double most : {alignment.share * growth, (alignment.share - 1) * growth})
            if (most != 0)
                shifts.push_back(std::copysign(nudge * em, most) + most * step / steps);
    return shifts;
}

/// A label shrinks by so many more steps if it then lies at ease.
constexpr int steps_for_ease = 2;

/// In the open, a label is better a little smaller than as a tower of short lines.
int steps_for_tower(std::size_t lines, std::size_t usual_lines) {
    return static_cast<int>(std::max(lines, usual_lines + 1) - usual_lines - 1);
}

class Search {
public:
    /// Unless it `takes_any`, it looks only at what fits.
    Search(const Site& site, const std::vector<Setting>& settings, bool takes_any = false)
        : site_(site), settings_(settings), takes_any_(takes_any) {}

    void try_step(int step) {
        for (std::size_t i = 0; i < settings_.size(); ++i)
            try_setting({i, step});
    }

    /// No placement at that step or a later one can be better.
    bool is_over_at(int step) const { return best_.fits && step > rank_.size; }

    const Placement& best() const { return best_; }

private:
    /// The least is best.
    struct Rank {
        double overlap = std::numeric_limits<double>::infinity();
        int size = 0; ///< Its step, and more if it is tight or tall.
        double cost = 0;

        bool operator<(const Rank& other) const {
            return std::tie(overlap, size, cost) < std::tie(other.overlap, other.size, other.cost);
        }
    };

    void try_setting(Placement placement) {
        const Block& setting = settings_[placement.setting].block;
        placement.shift = site_.shift_for(setting, scale_at(placement.step));
        const Block block = setting.mapped(placement.matrix());
        const Rect ink = block.ink();
        const std::vector<double> xs =
            shifts_along(site_.across, ink.width - original_.width, em_, true);
        const std::vector<double> ys =
            shifts_along(site_.down, ink.height - original_.height, em_, false);
        const auto [left, right] = std::ranges::minmax(xs);
        const auto [up, down] = std::ranges::minmax(ys);
        const Rect reach{ink.x + left, ink.y + up, ink.width + right - left,
                         ink.height + down - up};
        const Room::Walls walls = site_.room.walls_within(reach, site_.neighbours_within(reach));
        for (const double x : xs)
            for (const double y : ys)
                try_shift(placement, block, {x, y}, walls);
    }

    void try_shift(Placement placement, const Block& block, Point shift, const Room::Walls& walls) {
        Rank rank{0, placement.step,
                  static_cast<double>(block.lines.size()) +
                      cost_of_em_shifted * (std::abs(shift.x) + std::abs(shift.y)) / em_};
        if (!site_.across.is_fixed)
            rank.size +=
                steps_for_tower(block.lines.size(), std::max(settings_.front().block.lines.size(),
                                                             site_.original.lines.size()));
        if (!(rank < rank_))
            return;
        lines_.clear();
        for (const Rect& line : block.lines)
            lines_.push_back({line.x + shift.x, line.y + shift.y, line.width, line.height});
        // Clear of the original, it could be on the other side of any line.
        if (std::ranges::none_of(
                lines_, [&](const Rect& line) { return separation(line, original_) < em_ / 2; }) &&
            (shift.x != 0 || shift.y != 0))
            return;
        const Crowding crowding = walls.crowding(lines_, takes_any_ ? rank_.overlap : 0);
        rank.overlap = crowding.overlap;
        rank.size += crowding.is_tight ? steps_for_ease : 0;
        rank.cost += cost_of_em_overrun * crowding.overrun + cost_of_em_touched * crowding.contact;
        placement.shift = {placement.shift.x + shift.x, placement.shift.y + shift.y};
        placement.fits = crowding.overlap == 0;
        if ((placement.fits || takes_any_) && rank < rank_) {
            best_ = placement;
            rank_ = rank;
        }
    }

    const Site& site_;
    const std::vector<Setting>& settings_;
    bool takes_any_;
    Rect original_ = site_.original.ink();
    double em_ = site_.original.em;
    std::vector<Rect> lines_; ///< Those of the one that is being tried.
    Placement best_{.step = steps_to_smallest};
    Rank rank_;
};

/// Stands for any text: `count` lines in the size of `original`, each `ems` long.
Setting block_of_lines(const Block& original, std::size_t count, double ems) {
    // In ems.
    constexpr double line_height = 1.2;
    constexpr double ascent = 0.8;
    const double em = original.em;
    Block block{.extent = {0, 0, ems * em, static_cast<double>(count - 1) * line_height * em},
                .em = em};
    for (std::size_t i = 0; i < count; ++i)
        block.lines.push_back(
            {0, (static_cast<double>(i) * line_height - ascent) * em, ems * em, em});
    return {.block = std::move(block)};
}

} // namespace

Point Site::shift_for(const Block& block, double scale) const {
    // Baselines are not in the middle of their letters, and smaller letters rise less from them.
    const double sinking = (original.extent.centre().y - original.ink().centre().y) * (1 - scale);
    return {across.at - (block.extent.x + block.extent.width * across.share) * scale,
            down.at - (block.extent.y + block.extent.height * down.share) * scale - sinking};
}

Crowding Site::crowding_of(const Block& block) const {
    return room.walls_within(block.ink(), neighbours_within(block.ink())).crowding(block.lines, 0);
}

bool Site::has_room_for(const std::vector<Setting>& settings) const {
    Search search(*this, settings);
    search.try_step(steps_to_smallest);
    return search.best().fits;
}

double Site::most_text(bool can_wrap) const {
    // In ems.
    constexpr double ample = 200;
    constexpr double precision = 0.5;
    constexpr double shortest_wrapped_line = 4;
    constexpr double lost_at_break = 1.5;
    constexpr std::size_t most_lines_added = 3;

    double most = 1;
    double too_long = ample;
    const std::size_t own_lines = original.lines.size();
    for (std::size_t count = can_wrap ? 1 : own_lines;
         count <= own_lines + (can_wrap ? most_lines_added : 0); ++count) {
        double fitting = 0;
        while (too_long - fitting > precision) {
            const double middle = (fitting + too_long) / 2;
            (has_room_for({block_of_lines(original, count, middle)}) ? fitting : too_long) = middle;
        }
        const auto lines = static_cast<double>(count);
        if (fitting >= shortest_wrapped_line || count <= own_lines)
            most = std::max(most, lines * fitting - (lines - 1) * lost_at_break);
    }
    return std::min(most, ample);
}

Placement Site::place(const std::vector<Setting>& settings, int first_step) const {
    Search search(*this, settings);
    for (int step = first_step; step <= steps_to_smallest && !search.is_over_at(step); ++step)
        search.try_step(step);
    if (search.best().fits)
        return search.best();
    Search last_resort(*this, settings, true);
    last_resort.try_step(steps_to_smallest);
    return last_resort.best();
}

} // namespace figrender::fit
