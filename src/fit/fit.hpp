#pragma once

// Puts translations in a drawing, which makes no room for them.

#include "fit/scene.hpp"

namespace figrender::fit {

/// Text that moves, wraps and shrinks as one.
struct Label {
    /// One `<foreignObject>`, or `<text>`s that are turned alike. The first says where it is
    /// painted.
    std::vector<const Text*> originals;

    /// What is to take their place: see Setter::set. Nothing if they stay.
    std::optional<Node> translation;

    /// Its lines are not one under another, so each keeps its own place and none is broken.
    bool is_scattered = false;
};

struct Outcome {
    /// If the translation does not fit: about how many characters it has too many.
    std::size_t excess = 0;

    /// Why it cannot be drawn. It has a line of the drawing at most.
    std::optional<Diagnostic> error;
};

/// As text is shaped in: BCP 47, or empty.
struct Languages {
    std::string original;
    std::string translation;
};

/// Changes the tree that `scene` was read from, and `scene` is then of no use.
/// `labels` has all of its text. The result has one outcome for each.
std::vector<Outcome> fit_labels(const Scene& scene, const std::vector<Label>& labels,
                                const FontSet& fonts, const Languages& languages);

/// For each of `labels`, about how many ems of text would fit in its place, wrapped and shrunk as a
/// translation is. 0 for one with no `translation`, of which only the script matters.
std::vector<double> measure_rooms(const Scene& scene, const std::vector<Label>& labels,
                                  const FontSet& fonts, const Languages& languages);

} // namespace figrender::fit
