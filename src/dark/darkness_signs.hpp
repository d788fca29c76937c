#pragma once

#include "dark/backdrops.hpp"

namespace figrender::dark {

/// Gathers the signs that a picture was drawn dark, or for a dark page.
class DarknessSigns {
public:
    /// Call it before the thing is painted on `backdrops`.
    void note(const Painted& painted, const Backdrops& backdrops);

    /// `backdrops` has the whole picture.
    bool is_dark_already(const Rect& picture, const Backdrops& backdrops) const;

private:
    struct Tally {
        int light = 0;
        int dark = 0;

        void add(const Rgba& colour, double light_above);

        /// A few strays prove nothing.
        bool is_mostly_light() const { return light > dark * 4; }
    };

    Tally inks_;
    Tally inks_on_paper_;
    Tally lines_on_nothing_;
    int painted_ = 0;
    int inverted_ = 0;
};

} // namespace figrender::dark
