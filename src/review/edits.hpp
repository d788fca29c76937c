#pragma once

// What was added, removed or reworded between two pictures. What only moved is no edit.

#include "review/contents.hpp"

namespace figrender::review {

struct Edit {
    /// The thing in one version. Where that lacks it, only the place where it would be.
    struct Side {
        bool exists = false;
        std::string text; ///< A label's lines, or "a → b: its label".
        svg::Rect place;
        std::vector<svg::Point> line; ///< Of an arrow.
    };

    bool is_arrow = false;
    Side before;
    Side after;
};

/// From the top of the picture down.
std::vector<Edit> edits_between(const Contents& before, const Contents& after);

/// "label reworded", "arrow added".
std::string describe(const Edit& edit);

} // namespace figrender::review
