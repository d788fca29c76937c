#pragma once

// What is inside boxes.

#include "producers/spec/layout/cell_edges.hpp"

namespace figrender::spec {

/// The boxes of a figure in one language. Each has a title, lines and a matrix, from top to bottom.
class BoxContents {
public:
    BoxContents(const Spec& spec, Ruler& ruler, const CellEdges& cell_edges);

    const Diagnostics& warnings() const { return warnings_; }

    /// The width of a box if its text wraps at `measure`.
    int width(std::size_t box, int measure) const;

    /// The height of each box, given its width.
    std::vector<int> heights(const std::vector<int>& widths) const;

    /// Each of `rects` is at least that large.
    std::vector<Panel> draw(const std::vector<Rect>& rects) const;

private:
    struct Content {
        Panel matrix;    ///< Its cells start at 0, 0.
        int left = 0;    ///< The room before its cells, which boxes that line up share,
        int breadth = 0; ///< and that with the cells and all after them.
    };

    struct Heading {
        std::vector<const Paragraph*> paragraphs; ///< The title, then the lines.
        int line_gap = 0;
        Size size{};
    };

    Size padding(std::size_t box) const;
    Heading heading(std::size_t box, int measure) const;
    Heading heading_in(std::size_t box, int width) const;

    /// From the top of each box to its cells.
    std::vector<int> headrooms(const std::vector<int>& widths) const;
    Panel draw_box(std::size_t box, const Rect& rect, int top, int headroom, Align align) const;

    const Spec& spec_;
    Ruler& ruler_;
    std::vector<Content> contents_;
    bool parts_wrapped_lines_;
    Diagnostics warnings_;
};

} // namespace figrender::spec
