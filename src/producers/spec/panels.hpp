#pragma once

// What is inside boxes and the legend.

#include "producers/spec/ruler.hpp"

namespace figrender::spec {

/// A box's title, lines and matrix, from top to bottom.
class BoxContent {
public:
    BoxContent(const Spec& spec, const Box& box, Ruler& ruler);

    /// The width of the box if its text wraps at `measure`.
    int width(int measure) const;
    int height(int box_width) const;

    /// `rect` is at least that large. The content starts `indent` further down than it must.
    Panel draw(const Rect& rect, Align align, int indent) const;

private:
    std::vector<const Paragraph*> paragraphs(int measure) const;
    int gap_above_matrix(int text_height) const;
    void draw_matrix(Point corner, Panel& panel) const;

    const Spec& spec_;
    const Box& box_;
    Ruler& ruler_;
    std::vector<int> column_widths_;
    int row_height_ = 0;
    Size matrix_size_{};
};

/// A swatch and a text for each style that has a `legend`.
class LegendContent {
public:
    LegendContent(const Spec& spec, Ruler& ruler, int measure);

    int entries() const { return static_cast<int>(entries_.size()); }
    Size size(int columns) const { return draw({}, columns).rect.high; }
    Panel draw(Point corner, int columns) const;

private:
    struct Entry {
        const Paragraph* text = nullptr;
        Look look;
        bool is_line = false;
    };

    std::vector<Entry> entries_;
};

} // namespace figrender::spec
