#include "typeset/html_label.hpp"

#include "base/strings.hpp"
#include "typeset/html_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::typeset {
namespace {

using html::Box;

Rect frame_of(const Node& foreign_object, const Style& style, const Rect& viewport) {
    const auto length = [&](const char* name, double whole) {
        return svg::parse_length(foreign_object.get(name), style.font.size,
                                 std::isnan(whole) ? 0 : whole)
            .value_or(0);
    };
    return {length("x", viewport.width), length("y", viewport.height),
            length("width", viewport.width), length("height", viewport.height)};
}

html::Fragment lay_out_in(const Rect& frame, Box root, const FontSet& fonts) {
    root.height = html::Length{frame.height};
    return html::lay_out_block(root, frame.width, frame.height, fonts);
}

Node group_of(const Node& foreign_object, html::Fragment contents, Point at) {
    // HTML takes neither paint nor alignment from the SVG around it.
    Node group{"g",
               {{"stroke", "none"},
                {"fill-opacity", "1"},
                {"text-anchor", "start"},
                {"dominant-baseline", "auto"},
                {"direction", "ltr"},
                {"xml:space", "preserve"}}};
    group.line = foreign_object.line;
    for (const char* kept : {"transform", "opacity", "clip-path", "mask", "filter", "display"})
        if (foreign_object.has(kept))
            group.attributes[kept] = foreign_object.get(kept);
    html::Fragment placed;
    placed.add(std::move(contents), at);
    group.children = std::move(placed.nodes);
    return group;
}

bool has_border(const Box& box) {
    return std::ranges::all_of(box.border, [](double width) { return width > 0; });
}

/// Returns whether anything is left to paint.
bool keep_only_borders(Box& box) {
    box.look.list_style = "none";
    bool has_any = has_border(box);
    if (!has_any) {
        box.background.clear();
        box.border_colour.fill("none");
    }
    for (Box& child : box.children)
        has_any |= keep_only_borders(child);
    return has_any;
}

void show_whole(Box& box) {
    if (has_border(box)) {
        box.background.clear();
        box.border_colour.fill("none");
    }
    box.look.breaks_long_words = false;
    if (std::exchange(box.clips, false))
        box.max_height.reset();
    std::ranges::for_each(box.children, show_whole);
}

void let_wrap(Box& box, html::Align align) {
    box.look.wraps = true;
    if (box.look.align == html::Align::start)
        box.look.align = align;
    box.width = box.min_width = box.max_width = std::nullopt;
    for (Box& child : box.children)
        let_wrap(child, align);
}

/// A box that holds one other and nothing else is there to place it.
void stop_placing(Box& box) {
    box.margin = {};
    box.is_centred = false;
    box.height = box.min_height = box.max_height = std::nullopt;
    if (box.background.empty())
        box.padding = {};
    const auto is_drawn = [](const Box& child) { return !child.is_white_space(); };
    if (std::ranges::count_if(box.children, is_drawn) != 1)
        return;
    Box& only = *std::ranges::find_if(box.children, is_drawn);
    if (box.display != html::Display::inline_text && box.display != html::Display::list_item)
        box.display = html::Display::block;
    if (only.is_text())
        return;
    stop_placing(only);
    // A larger font of its own would only spread the lines.
    box.look.style.font.size = std::min(box.look.style.font.size, only.look.style.font.size);
}

} // namespace

bool clips_its_label(const Node& foreign_object) {
    return foreign_object.get("overflow") != "visible" &&
           !contains(foreign_object.get("style"), "overflow:visible");
}

Node label_as_text(const Node& foreign_object, const Style& style, const Rect& viewport,
                   const FontSet& fonts) {
    const Rect frame = frame_of(foreign_object, style, viewport);
    const bool clips = clips_its_label(foreign_object);
    if (clips && (frame.width <= 0 || frame.height <= 0))
        return group_of(foreign_object, {}, {});
    html::Fragment contents = lay_out_in(frame, html::read_boxes(foreign_object, style), fonts);

    // A browser would cut off a label that its tool measured with a narrower font. This fits it.
    const double squeeze =
        clips && contents.ink_width > frame.width + 0.5 ? frame.width / contents.ink_width : 1;
    Node group = group_of(foreign_object, std::move(contents), {frame.x / squeeze, frame.y});
    if (squeeze != 1)
        append_transform(group, "scale(" + format_number(squeeze, 4) + " 1)");
    return group;
}

std::vector<Node> bordered_boxes_of(const Node& foreign_object, const Style& style,
                                    const Rect& viewport, const FontSet& fonts) {
    Box root = html::read_boxes(foreign_object, style);
    if (!keep_only_borders(root))
        return {};
    const Rect frame = frame_of(foreign_object, style, viewport);
    std::vector<Node> nodes =
        group_of(foreign_object, lay_out_in(frame, std::move(root), fonts), {frame.x, frame.y})
            .children;
    std::erase_if(nodes, [](const Node& node) { return node.name != "rect"; });
    return nodes;
}

Node whole_label_as_text(const Node& foreign_object, const Style& style, const Rect& viewport,
                         const FontSet& fonts) {
    const Rect frame = frame_of(foreign_object, style, viewport);
    Box root = html::read_boxes(foreign_object, style);
    show_whole(root);
    return group_of(foreign_object, lay_out_in(frame, std::move(root), fonts), {frame.x, frame.y});
}

Node rewrapped_label(const Node& foreign_object, const Style& style, double width, double anchor,
                     const FontSet& fonts) {
    Box root = html::read_boxes(foreign_object, style);
    show_whole(root);
    stop_placing(root);
    let_wrap(root, anchor == 0   ? html::Align::start
                   : anchor == 1 ? html::Align::end
                                 : html::Align::centre);
    return group_of(foreign_object,
                    std::isinf(width) ? html::lay_out_unwrapped(root, fonts)
                                      : html::lay_out_block(root, width, {}, fonts),
                    {});
}

} // namespace figrender::typeset
