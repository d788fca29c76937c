// The blocks, flex boxes and cells of an HTML label. No library would give the same numbers on
// every system.

#include "typeset/html_layout.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::typeset::html {
namespace {

constexpr double unlimited = 1e7;

/// What a box is laid out in.
struct Room {
    double width = 0;
    std::optional<double> height;

    /// Only to learn how wide its contents are, so nothing is aligned or stretched.
    bool is_trial = false;
};

double margins_across(const Box& box) {
    return box.margin[left] + box.margin[right];
}

double insets_across(const Box& box) {
    return box.inset(left) + box.inset(right);
}

double insets_down(const Box& box) {
    return box.inset(top) + box.inset(bottom);
}

/// Two margins that touch, as one.
double collapsed(double a, double b) {
    return std::max({a, b, 0.0}) + std::min({a, b, 0.0});
}

/// How much of a cell's spare height lies above its contents.
double share_above(const Box& box) {
    if (box.display != Display::table_cell)
        return 0;
    return box.vertical_align == "middle" ? 0.5 : box.vertical_align == "bottom" ? 1 : 0;
}

/// None, unless it is a table of nothing but cells.
std::vector<const Box*> cells_of(const Box& box) {
    if (box.display != Display::table)
        return {};
    std::vector<const Box*> cells;
    for (const Box& child : box.children) {
        if (child.display == Display::table_cell)
            cells.push_back(&child);
        else if (!child.is_white_space())
            return {};
    }
    return cells;
}

class Layout {
public:
    explicit Layout(const FontSet& fonts) : fonts_(fonts) {}

    /// The border box. `fills` makes it as wide as its room, as a block is.
    Fragment lay_out(const Box& box, const Room& room, bool fills) {
        const double width = content_width(box, room, fills);
        Fragment contents = lay_out_inside(box, width, room);
        const double height = content_height(box, room.height, contents.height);
        return framed(box, std::move(contents), width, height);
    }

private:
    /// The border box round a content box of that size.
    static Fragment framed(const Box& box, Fragment contents, double width, double height) {
        const double above = std::max(0.0, height - contents.height) * share_above(box);
        Fragment whole{.width = width + insets_across(box), .height = height + insets_down(box)};
        whole.margin_top = collapsed(box.margin[top], contents.margin_top);
        whole.margin_bottom = collapsed(box.margin[bottom], contents.margin_bottom);
        paint_frame(box, whole);
        if (box.clips && contents.height > height + 1)
            std::erase_if(contents.nodes,
                          [&](const Node& node) { return parse_number(node.get("y")) > height; });
        whole.add(std::move(contents), {box.inset(left), box.inset(top) + above});
        return whole;
    }

    static std::optional<double> content_size(const Box& box, const std::optional<Length>& length,
                                              std::optional<double> whole, double insets) {
        if (!length || (length->is_share && !whole))
            return std::nullopt;
        return std::max(0.0, length->value * (length->is_share ? *whole : 1) -
                                 (box.sizes_include_border ? insets : 0));
    }

    static double content_height(const Box& box, std::optional<double> whole, double needed) {
        const auto height_of = [&](const std::optional<Length>& length) {
            return content_size(box, length, whole, insets_down(box));
        };
        return std::max(std::min(height_of(box.height).value_or(needed),
                                 height_of(box.max_height).value_or(unlimited)),
                        height_of(box.min_height).value_or(0));
    }

    double content_width(const Box& box, const Room& room, bool fills) {
        const double insets = insets_across(box);
        const auto width_of = [&](const std::optional<Length>& length) {
            return content_size(box, length,
                                room.is_trial ? std::nullopt : std::optional(room.width), insets);
        };
        const double spare = std::max(0.0, room.width - insets - margins_across(box));
        double width = spare;
        if (const auto given = width_of(box.width))
            width = *given;
        else if (!fills || room.is_trial || box.is_table())
            width = std::min(std::max(extremes_of(box).first, spare), extremes_of(box).second);
        width = std::max(std::min(width, width_of(box.max_width).value_or(unlimited)),
                         width_of(box.min_width).value_or(0));
        // A table grows to hold what cannot wrap.
        return box.is_table() && box.look.wraps ? std::max(width, extremes_of(box).first) : width;
    }

    /// The widths of a box's contents with every line break taken, and with none.
    std::pair<double, double> extremes_of(const Box& box) {
        if (!extremes_.contains(&box))
            extremes_[&box] = {lay_out_contents(box, {0, {}, true}).width,
                               lay_out_contents(box, {unlimited, {}, true}).width};
        return extremes_.at(&box);
    }

    /// What a box holds, once its width is settled. `room` is the box's own.
    Fragment lay_out_inside(const Box& box, double width, const Room& room) {
        return lay_out_contents(
            box,
            {width, content_size(box, box.height, room.height, insets_down(box)), room.is_trial});
    }

    Fragment lay_out_contents(const Box& box, const Room& room) {
        if (const std::vector<const Box*> cells = cells_of(box); !cells.empty())
            return lay_out_row(cells, room);
        const bool is_flex = box.display == Display::flex || box.display == Display::inline_flex;
        return is_flex ? lay_out_flex(box, room) : lay_out_flow(box, room);
    }

    /// Blocks and paragraphs, one below another.
    struct Flow {
        const Room& room;
        Paragraph paragraph;
        Fragment stack;
        bool lets_top_margin_out = false;
        int item_number = 1;

        void add(Fragment piece, double x, double margins) {
            if (piece.height == 0 && piece.nodes.empty()) {
                stack.margin_bottom = collapsed(stack.margin_bottom,
                                                collapsed(piece.margin_top, piece.margin_bottom));
                return;
            }
            const double gap = collapsed(stack.margin_bottom, piece.margin_top);
            if (std::exchange(lets_top_margin_out, false))
                stack.margin_top += gap;
            else
                stack.height += gap;
            const Point at{x, stack.height};
            stack.width = std::max(stack.width, piece.width + margins);
            stack.height += piece.height;
            stack.margin_bottom = piece.margin_bottom;
            stack.add(std::move(piece), at);
        }

        void end_paragraph() { add(paragraph.take_lines(room.width, !room.is_trial), 0, 0); }
    };

    Fragment lay_out_flow(const Box& box, const Room& room) {
        const bool is_plain =
            (box.display == Display::block || box.display == Display::list_item) && !box.clips &&
            box.node->is_html() && !flex_items_.contains(&box);
        Flow flow{room,
                  Paragraph(box.look, fonts_),
                  {},
                  is_plain && box.inset(top) == 0,
                  parse_integer(box.node->get("start")).value_or(1)};
        if (box.is_text())
            flow.paragraph.add_text(box);
        add_children(box, flow);
        flow.end_paragraph();
        if (!is_plain || box.inset(bottom) != 0 || box.height)
            flow.stack.height += std::exchange(flow.stack.margin_bottom, 0);
        return std::move(flow.stack);
    }

    void add_children(const Box& parent, Flow& flow) {
        for (const Box& child : parent.children) {
            if (child.is_text()) {
                flow.paragraph.add_text(child);
            } else if (child.node->local_name() == "br") {
                flow.paragraph.add_line_break();
            } else if (child.is_block_level()) {
                flow.end_paragraph();
                add_block(child, flow);
            } else if (child.display == Display::inline_text) {
                flow.paragraph.open(child);
                add_children(child, flow);
                flow.paragraph.close(child);
            } else {
                flow.paragraph.add_block(child,
                                         with_margins(child, lay_out(child, flow.room, false)));
            }
        }
    }

    void add_block(const Box& block, Flow& flow) {
        Fragment fragment = lay_out(block, flow.room, true);
        if (block.display == Display::list_item)
            add_marker(block, flow.item_number++, fragment);
        const bool is_centred = block.is_centred && !flow.room.is_trial;
        const double x =
            is_centred ? std::max(0.0, flow.room.width - fragment.width) / 2 : block.margin[left];
        flow.add(std::move(fragment), x, margins_across(block));
    }

    static Fragment with_margins(const Box& box, Fragment inner) {
        Fragment outer{.width = inner.width + margins_across(box),
                       .height = inner.margin_top + inner.height + inner.margin_bottom};
        const Point at{box.margin[left], inner.margin_top};
        outer.add(std::move(inner), at);
        return outer;
    }

    /// One row or one column, whose items neither grow nor wrap.
    Fragment lay_out_flex(const Box& box, const Room& room) {
        std::vector<Fragment> items;
        double used = 0;
        double thickness = 0;
        for (const Box& child : box.children) {
            if (child.is_white_space())
                continue;
            flex_items_.insert(&child);
            const bool fills = box.is_column && box.align_items == Align::stretch;
            const Room own{box.is_column ? room.width : std::max(0.0, room.width - used),
                           room.height, room.is_trial};
            const Fragment& item =
                items.emplace_back(with_margins(child, lay_out(child, own, fills)));
            used += box.is_column ? item.height : item.width;
            thickness = std::max(thickness, box.is_column ? item.width : item.height);
        }

        Fragment all{.width = box.is_column ? thickness : used,
                     .height = box.is_column ? used : thickness};
        const double width = room.is_trial ? all.width : room.width;
        const double height = room.height.value_or(all.height);
        const double spare = (box.is_column ? height : width) - used;
        const bool spreads = box.justify == Align::space_between && items.size() > 1 && spare > 0;
        const double gap = spreads ? spare / static_cast<double>(items.size() - 1) : 0;
        for (double along = spare * share_before(box.justify); Fragment & item : items) {
            const double across = (box.is_column ? width - item.width : height - item.height) *
                                  share_before(box.align_items);
            const Point at = box.is_column ? Point{across, along} : Point{along, across};
            along += gap + (box.is_column ? item.height : item.width);
            all.add(std::move(item), at);
        }
        return all;
    }

    /// Each gets what cannot wrap, and the rest goes to those that have most to gain by it.
    std::vector<double> widths_of(const std::vector<const Box*>& cells, const Room& room) {
        std::vector<std::pair<double, double>> extremes;
        double least = 0;
        double most = 0;
        for (const Box* cell : cells) {
            const auto width_in = [&](double spare) {
                return content_width(*cell, {spare, {}, true}, false) + insets_across(*cell);
            };
            const auto [narrow, wide] = extremes.emplace_back(width_in(0), width_in(unlimited));
            least += narrow;
            most += wide;
        }
        const double whole =
            std::max(least, room.is_trial ? std::min(room.width, most) : room.width);
        return transformed(extremes, [&](const std::pair<double, double>& cell) {
            const auto [narrow, wide] = cell;
            if (whole < most)
                return narrow + (wide - narrow) * (whole - least) / (most - least);
            return most > 0 ? wide * whole / most : whole / static_cast<double>(cells.size());
        });
    }

    Fragment lay_out_row(const std::vector<const Box*>& cells, const Room& room) {
        const std::vector<double> widths = widths_of(cells, room);
        const auto inner_width = [&](std::size_t i) {
            return widths[i] - insets_across(*cells[i]);
        };
        std::vector<Fragment> contents;
        Fragment row{.height = room.height.value_or(0)};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Box& cell = *cells[i];
            const double needed =
                contents.emplace_back(lay_out_inside(cell, inner_width(i), room)).height;
            const double height = std::max(needed, content_height(cell, std::nullopt, needed));
            row.height = std::max(row.height, height + insets_down(cell));
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const double height = row.height - insets_down(*cells[i]);
            row.add(framed(*cells[i], std::move(contents[i]), inner_width(i), height),
                    {row.width, 0});
            row.width += widths[i];
        }
        return row;
    }

    Node bullet_for(const TextLook& look, double baseline) const {
        // Chromium's arithmetic, in whole pixels.
        const int ascent = static_cast<int>(std::lround(fonts_.metrics(look.style.font).ascent));
        const int size = (ascent * 2 / 3 + 1) / 2;
        const int rise = ascent - 3 * (ascent - ascent * 2 / 3) / 2;
        const int indent = ascent * 2 / 3 + 7;
        Attributes paint{{"fill", look.colour}};
        if (look.list_style == "circle")
            paint = {{"fill", "none"}, {"stroke", look.colour}, {"stroke-width", "1"}};
        if (look.list_style != "square")
            paint["rx"] = format_number(size / 2.0);
        return svg::rect_element({-1.0 * indent, baseline - rise, 1.0 * size, 1.0 * size}, paint);
    }

    void add_marker(const Box& item, int number, Fragment& fragment) const {
        const TextLook& look = item.look;
        if (look.list_style == "none" || !fragment.first_baseline)
            return;
        if (is_one_of(look.list_style, {"disc", "circle", "square"})) {
            fragment.nodes.push_back(bullet_for(look, *fragment.first_baseline));
            return;
        }
        if (look.list_style != "decimal")
            reject(*item.node,
                   "in a label is numbered as " + look.list_style + ", which figrender cannot do",
                   "use bullets or plain numbers");
        const Node text{.text = fmt::format("{}.\u00A0", number), .line = item.node->line};
        const Box marker{&text, look};
        Paragraph paragraph(look, fonts_);
        paragraph.add_text(marker);
        Fragment line = paragraph.take_lines(unlimited, false);
        const Point at{-line.width, *fragment.first_baseline - line.first_baseline.value_or(0)};
        line.last_baseline.reset();
        fragment.add(std::move(line), at);
    }

    static void paint_frame(const Box& box, Fragment& fragment) {
        const double width = fragment.width;
        const double height = fragment.height;
        if (!box.background.empty() && width > 0 && height > 0) {
            fragment.nodes.push_back(
                svg::rect_element({0, 0, width, height}, {{"fill", box.background}}));
            if (box.radius > 0)
                fragment.nodes.back().attributes["rx"] =
                    format_number(std::min({box.radius, width / 2, height / 2}));
        }
        const std::array sides{Rect{0, 0, width, box.border[top]},
                               Rect{width - box.border[right], 0, box.border[right], height},
                               Rect{0, height - box.border[bottom], width, box.border[bottom]},
                               Rect{0, 0, box.border[left], height}};
        for (const Side side : {top, right, bottom, left}) {
            const std::string& own = box.border_colour.at(side);
            if (box.border.at(side) > 0 && own != "none")
                fragment.nodes.push_back(
                    rect_element(sides.at(side), {{"fill", own.empty() ? box.look.colour : own}}));
        }
    }

    const FontSet& fonts_;
    std::map<const Box*, std::pair<double, double>> extremes_;
    std::set<const Box*> flex_items_;
};

} // namespace

Fragment lay_out_block(const Box& box, double width, std::optional<double> height,
                       const FontSet& fonts) {
    return Layout(fonts).lay_out(box, {width, height}, true);
}

Fragment lay_out_unwrapped(const Box& box, const FontSet& fonts) {
    return Layout(fonts).lay_out(box, {unlimited}, false);
}

} // namespace figrender::typeset::html
