#pragma once

// The elements of an HTML label with their computed styles.

#include "typeset/style.hpp"

#include <array>

namespace figrender::typeset::html {

enum class Display {
    none,
    inline_text,
    inline_block,
    block,
    list_item,
    flex,
    inline_flex,
    table,
    table_cell
};
enum class Align { start, centre, end, stretch, space_between };
enum Side { top, right, bottom, left };

/// How much of the spare room lies before something that is aligned so.
constexpr double share_before(Align align) {
    return align == Align::centre ? 0.5 : align == Align::end ? 1 : 0;
}

/// What children inherit.
struct TextLook {
    Style style;
    std::string colour = "black";
    std::string decoration;
    std::string list_style = "disc";
    std::string link;
    double opacity = 1;
    std::optional<double> line_height; ///< In pixels.
    std::optional<double> line_factor; ///< Of the font size. With neither, the font decides.
    Align align = Align::start;
    bool wraps = true;
    bool keeps_spaces = false;
    bool keeps_last_spaces = false; ///< At the end of a line that wraps.
    bool keeps_newlines = false;
    bool breaks_long_words = false;
    bool is_visible = true;
};

/// In pixels, or a share of the containing box.
struct Length {
    double value = 0;
    bool is_share = false;
};

struct Box {
    const Node* node = nullptr; ///< An element, or character data.
    TextLook look;
    Display display = Display::inline_text;

    std::array<double, 4> margin{}, padding{}, border{};
    std::array<std::string, 4> border_colour;
    bool is_centred = false; ///< By `auto` margins.
    bool sizes_include_border = false;
    std::optional<Length> width, min_width, max_width, height, min_height, max_height;
    std::string background;
    double radius = 0;
    bool clips = false;

    std::string vertical_align = "baseline";
    bool is_column = false;
    Align justify = Align::start;
    Align align_items = Align::stretch;

    std::vector<Box> children;

    bool is_text() const { return !node->is_element(); }
    bool is_white_space() const;

    /// A cell on its own is a table of one cell.
    bool is_table() const { return display == Display::table || display == Display::table_cell; }
    bool is_block_level() const {
        return display == Display::block || display == Display::list_item ||
               display == Display::flex || is_table();
    }

    /// From the outer edge of the border to the content.
    double inset(Side side) const { return border.at(side) + padding.at(side); }
};

/// A `<foreignObject>`, whose own style is `inherited`, as a block. Throws InputError, naming the
/// element or property, for what goes beyond a label.
Box read_boxes(const Node& foreign_object, const Style& inherited);

} // namespace figrender::typeset::html
