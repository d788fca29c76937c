#pragma once

// What differs between two pictures. A new layout is no edit.

#include "review/reading/contents.hpp"

namespace figrender::review {

struct Edit {
    enum class Thing { label, element, shape, arrow, link, description };
    enum class Action {
        added,
        removed,
        reworded,
        swapped,
        moved,
        resized,
        reversed,
        renumbered,
        restyled,
        recoloured
    };

    /// The thing in one version. Where that lacks it, only the place where it would be.
    struct Side {
        bool exists = false;
        std::string text;   ///< A label's lines, an element's name, or "a → b: its label".
        std::string detail; ///< What it has in this version alone, such as "dashed".
        svg::Rect place;    ///< Empty unless it is drawn.
        std::vector<svg::Point> line;   ///< Of an arrow.
        std::string words;              ///< The user's own, among those of `text`.
        std::vector<svg::Rect> repeats; ///< Other places that the same edit holds for.
    };

    Thing thing = Thing::label;
    Action action = Action::reworded;
    Side before;
    Side after;

    bool is_drawn() const { return thing != Thing::link && thing != Thing::description; }
};

/// What differs besides the edits. Each is graver than the one before.
enum class Rest { nothing, layout, unnamed };

struct Differences {
    std::vector<Edit> edits; ///< From the top of the picture down.
    Rest rest = Rest::nothing;

    /// All that the edits lie on, in either picture.
    std::vector<svg::Rect> places;
};

/// By the names of their elements if both have those, and otherwise by geometry.
Differences differences_between(const raster::Picture& before, const raster::Picture& after);

std::string_view name_of(Edit::Thing thing);
std::string_view name_of(Edit::Action action);

/// "label reworded", "arrow added".
std::string describe(const Edit& edit);

/// "a → b: pay (dashed)"
std::string describe(const Edit::Side& side);

} // namespace figrender::review
