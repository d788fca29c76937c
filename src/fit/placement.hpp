#pragma once

// The search for the best way to put one translation in its room.

#include "fit/room.hpp"

#include <functional>

namespace figrender::fit {

/// A translation shrinks by whole steps.
inline constexpr int steps_to_smallest = 6;
inline constexpr double scale_at(int step) {
    return 1 - 0.05 * step;
}

struct Placement {
    std::size_t setting = 0; ///< Which of those that were tried.
    int step = 0;
    Point shift; ///< Of the setting, once it is scaled.
    bool fits = false;

    Matrix matrix() const { return {scale_at(step), 0, 0, scale_at(step), shift.x, shift.y}; }
};

/// Where a label's original is, and what is around it.
struct Site {
    const Block& original;
    const Room& room;
    Alignment across;
    Alignment down;
    std::function<std::vector<Neighbour>(const Rect&)> neighbours_within;

    /// The shift that lines a block up with the original.
    Point shift_for(const Block& block, double scale) const;

    /// Of a block, where it is.
    Crowding crowding_of(const Block& block) const;

    /// Whether one of them fits at the smallest size.
    bool has_room_for(const std::vector<Setting>& settings) const;

    /// About how many ems of text would fit at that size.
    double most_text(bool can_wrap) const;

    /// The largest that fits, from `first_step` on, and of those the one that differs least from
    /// the original. If none fits, the smallest that overlaps least.
    Placement place(const std::vector<Setting>& settings, int first_step) const;
};

} // namespace figrender::fit
