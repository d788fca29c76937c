#pragma once

// A figure in one language, with every size, place and colour settled.

#include "producers/spec/colour.hpp"
#include "producers/spec/geometry.hpp"

#include <vector>

namespace figrender::spec {

struct Font {
    int size = 12;
    int weight = 400;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Font&) const = default;
};

enum class Align { left, centre, right };

struct TextLine {
    std::string text;
    Font font;
    Colour ink;
    Align align = Align::left;
    Rect bounds;
    int baseline = 0;
};

struct Look {
    Colour fill, stroke, ink;
    bool dashed = false;
};

/// A matrix cell or a legend's swatch. With no height, it is a sample of an edge.
struct Tile {
    Rect rect;
    Look look;
};

/// A box or the legend.
struct Panel {
    Rect rect;
    Look look;
    std::vector<Tile> tiles;
    std::vector<TextLine> text;
};

struct Band {
    std::size_t layer = 0;
    Rect rect;
    Look look;
    std::optional<Rect> tab;
    std::vector<TextLine> text;
};

struct Connector {
    std::vector<Point> points;
    Look look;
    bool arrow_at_start = false;
    bool arrow_at_end = false;
    std::vector<TextLine> label;
};

inline constexpr int arrow_length = 9;
inline constexpr int arrow_half_width = 4;

struct Scene {
    Size size{};
    int shown_width = 0; ///< Less than the size if the figure has to be scaled to its `width`.
    std::string font_family;
    std::string name;
    std::string description;
    std::vector<TextLine> title;
    std::vector<Band> bands;
    std::vector<Panel> boxes; ///< As in the spec.
    std::optional<Panel> legend;
    std::vector<Connector> edges; ///< As in the spec.
};

} // namespace figrender::spec
