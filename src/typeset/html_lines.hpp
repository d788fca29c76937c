#pragma once

// Fills lines with the text of an HTML label, as Chromium does.

#include "typeset/html_style.hpp"

#include <algorithm>

namespace figrender::typeset::html {

/// Something that has been laid out, drawn from its own top left corner.
struct Fragment {
    double width = 0;
    double height = 0;
    double ink_width = 0; ///< Of its contents, which may overflow it.
    std::optional<double> first_baseline, last_baseline;
    double margin_top = 0; ///< Still to collapse with a neighbour's.
    double margin_bottom = 0;
    std::vector<Node> nodes;

    /// Takes in another, moved to `at`.
    void add(Fragment other, Point at);
};

/// What lies between two blocks.
class Paragraph {
public:
    Paragraph(const TextLook& look, const FontSet& fonts);

    /// Later text lies inside this inline element, until `close`.
    void open(const Box& element);
    void close(const Box& element);

    void add_text(const Box& text);
    void add_line_break();

    /// An inline block, with its margins.
    void add_block(const Box& box, Fragment fragment);

    /// Sets what has been added so far in lines of that width, and starts afresh. Its `width` is
    /// that of the longest line. With `aligns` false, lines all start at the left.
    Fragment take_lines(double width, bool aligns);

private:
    /// How far something reaches above and below the line's baseline.
    struct Reach {
        double above = 0;
        double below = 0;

        void include(const Reach& other) {
            above = std::max(above, other.above);
            below = std::max(below, other.below);
        }
    };

    /// The inline element that a piece lies in.
    struct Level {
        const TextLook* look = nullptr;
        double shift = 0; ///< Of its baseline, downward.
        Reach reach;      ///< With its ancestors'.
        std::string background;
    };

    struct Piece {
        enum class Kind { text, space, line_break, block, gap };

        Kind kind = Kind::text;
        Level level;
        std::string text;
        double width = 0;
        bool may_break_after = false;
        const Box* box = nullptr;
        Fragment block;

        bool may_hang() const { return kind == Kind::space || kind == Kind::line_break; }
        bool ends_word() const { return may_break_after || kind == Kind::line_break; }
    };

    using Line = std::vector<Piece>;

    Level level_for(const TextLook& look, double shift) const;
    double width_of(std::string_view text, const TextLook& look) const;
    void find_breaks();
    std::vector<Line> fill(double width, bool breaks_long_words);
    Line tidied(Line line) const;
    Reach reach_of(const Piece& piece) const;
    Fragment draw(Line line) const;

    const FontSet& fonts_;
    std::vector<Level> levels_;
    std::vector<Piece> pieces_;
    bool follows_space_ = true;
};

} // namespace figrender::typeset::html
