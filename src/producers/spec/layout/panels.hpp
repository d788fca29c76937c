#pragma once

// What is inside boxes, and inside the legend.

#include "producers/spec/layout/ruler.hpp"
#include "producers/spec/routing/plan.hpp"

namespace figrender::spec {

/// The boxes of a figure in one language. Each has a title, lines and a matrix, from top to bottom.
class BoxContents {
public:
    BoxContents(const Spec& spec, const Plan& plan, Ruler& ruler);

    /// The width of a box if its text wraps at `measure`.
    int width(std::size_t box, int measure) const;

    /// The height of each box, given its width.
    std::vector<int> heights(const std::vector<int>& widths) const;

    /// Each of `rects` is at least that large.
    std::vector<Panel> draw(const std::vector<Rect>& rects) const;

private:
    struct Heading {
        std::vector<const Paragraph*> paragraphs; ///< The title, then the lines.
        int line_gap = 0;
        Size size{};
    };

    Size padding(std::size_t box) const;
    Heading heading(std::size_t box, int width) const; ///< In a box of that width.

    /// From the top of each box to its cells.
    std::vector<int> headrooms(const std::vector<int>& widths) const;
    Panel draw_box(std::size_t box, const Rect& rect, int top, int headroom, Align align) const;

    const Spec& spec_;
    Ruler& ruler_;
    std::vector<Panel> matrices_; ///< The cells of each start at 0, 0.
    std::vector<int> lefts_;      ///< The room before the cells, which boxes that line up share,
    std::vector<int> breadths_;   ///< and that with the cells and all after them.
    bool has_line_gaps_;
};

/// A swatch and a text for each style that has a `legend`, from 0, 0.
Panel draw_legend(const Spec& spec, Ruler& ruler, int measure, int columns);

} // namespace figrender::spec
