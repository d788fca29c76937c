#pragma once

// What is inside boxes. Each has a heading, which is its title and lines, and below that a matrix.

#include "producers/spec/layout/cell_edges.hpp"

#include <functional>

namespace figrender::spec {

/// Those of every box in one language, which stay the same however the figure is pressed together.
struct Matrices {
    Scene scene;               ///< Its boxes are the matrices, and the cells of each start at 0, 0.
    std::vector<int> lefts;    ///< The room before the cells, which boxes that line up share,
    std::vector<int> breadths; ///< and that with the cells and all after them.
};

Matrices draw_matrices(const Spec& spec, const Plan& plan, Ruler& ruler);

class BoxContents {
public:
    /// `measure` is that of the text in one column.
    BoxContents(const Spec& spec, const Matrices& matrices, Ruler& ruler, int measure);

    int width(std::size_t box) const;

    /// The height of each box, given its width.
    std::vector<int> heights(const std::vector<int>& widths) const;

    /// A tall diamond or circle should not blow up the boxes beside it. This makes their rooms only
    /// as high as they need, or as the edges of their row do.
    void keep_low(std::vector<Rect>& rooms,
                  const std::function<int(int row)>& height_of_ports) const;

    /// Each of `rooms` is at least that large. A diamond or a circle goes to the centre of its own.
    std::vector<Panel> draw(const std::vector<Rect>& rooms) const;

    /// Makes a diamond or a circle at least this wide and high. False if it was.
    bool enlarge(std::size_t box, int size);

    /// Wraps a heading, or else widens its box by no more than `spare`. False if neither is left
    /// to try.
    bool make_room(const CrampedHeading& cramped, int spare);

private:
    struct Heading {
        std::vector<const Paragraph*> paragraphs; ///< The title, then the lines.
        int line_gap = 0;
        Size size{};
    };

    struct Setting {
        Align align = Align::centre;
        bool has_matrix_at_left = false;
        std::optional<int> measure; ///< Otherwise the text may be as wide as the box turns out.
        Size least_size{};
        int widenings = 0;
    };

    Heading heading(std::size_t box, int width) const; ///< In a box of that width.
    int contents_width(std::size_t box) const;
    int contents_height(std::size_t box, int headroom) const;
    Size round_size(std::size_t box) const; ///< Of a diamond or a circle.

    /// From the top of a box to its cells: what one needs, and what each gets.
    int headroom(std::size_t box, int width) const;
    std::vector<int> headrooms(const std::vector<int>& widths) const;

    Panel draw_box(std::size_t box, const Rect& room, int headroom) const;

    const Spec& spec_;
    const Matrices& matrices_;
    Ruler& ruler_;
    int measure_;
    std::vector<Setting> settings_;
    bool has_line_gaps_;
};

} // namespace figrender::spec
