#pragma once

#include "raster/draw.hpp"
#include "review/comparing/edits.hpp"
#include "review/versions.hpp"

namespace figrender::review {

/// One version of a figure, ready to show.
struct View {
    std::string svg; ///< Outlines only, with the edits marked.
    double width = 0;
    double height = 0;
    svg::Matrix to_pixels; ///< From the places of edits.
};

/// Both versions as they are on a dark page.
struct DarkViews {
    View before;
    View after;
};

/// How one figure differs.
struct Change {
    enum class Kind { changed, added, removed, same_picture, renamed };

    Kind kind = Kind::changed;
    std::string path;
    std::string old_path; ///< If it was renamed.
    std::string source;
    std::string language;
    std::optional<View> before;
    std::optional<View> after;
    std::optional<raster::PixelChanges> pixels;
    std::vector<Edit> edits;

    Rest rest = Rest::nothing;

    std::optional<DarkViews>
        dark;      ///< If its colours there changed, and not only with the light ones.
    Outputs twins; ///< The same picture in the other languages.
    bool is_from_catalog = false;
    std::vector<std::string> problems; ///< Why a version or the comparison is missing.
};

/// A version that cannot be drawn becomes one of the `problems`. Throws SetupError.
Change examine(const Versions& versions, const FontSet& fonts);

/// One word, for programs: `changed`, `added`, `removed`, `same-picture` or `renamed`.
std::string_view name_of(Change::Kind kind);

/// For people: "changed: 1 arrow added", "changed, 1.2% of the pixels", "bytes changed, picture the
/// same".
std::string describe(const Change& change);

} // namespace figrender::review
