#pragma once

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// A cell, or the bar of a merged mark, with all that the marks have put on it.
struct Patch {
    Area area;
    Phrase phrase;
    StyleIndex style;
    std::optional<Area> mark; ///< The marked rectangle that it is part of.
    bool is_empty = false;
    bool is_bar = false;
};

/// The cells that are written or marked in reading order, and then the bars. Where marks overlap,
/// the later one's style and text win.
std::vector<Patch> patches_of(const Matrix& matrix, std::size_t language);

} // namespace figrender::spec
