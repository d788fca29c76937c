#pragma once

#include "raster/draw.hpp"
#include "review/labels.hpp"
#include "review/versions.hpp"

namespace figrender::review {

/// One version of a figure, ready to show.
struct View {
    std::string svg; ///< Outlines only.
    double width = 0;
    double height = 0;
};

/// How one figure differs.
struct Change {
    enum class Kind { changed, added, removed, same_picture };

    Kind kind = Kind::changed;
    std::string path;
    std::string source;
    std::string language;
    std::optional<View> before;
    std::optional<View> after;
    std::optional<raster::PixelChanges> pixels;
    Labels removed_labels;
    Labels added_labels;
    Outputs twins;                     ///< The same picture in the other languages.
    std::vector<std::string> problems; ///< Why a version or the comparison is missing.
};

/// A version that cannot be drawn becomes one of the `problems`. Throws SetupError.
Change examine(const Versions& versions, const FontSet& fonts);

/// One word, for programs: `changed`, `added`, `removed` or `same-picture`.
std::string_view name_of(Change::Kind kind);

/// For people: "changed, 1.2% of the pixels", "bytes changed, picture the same".
std::string describe(const Change& change);

} // namespace figrender::review
