#include "fit/setting.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"
#include "typeset/html_label.hpp"
#include "typeset/html_style.hpp"
#include "typeset/text_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::fit {
namespace {

using typeset::Run;
using typeset::Style;

/// From one baseline to the next, in ems, where the original does not show it.
constexpr double line_pitch = 1.15;
constexpr double loosest_wrapped_pitch = 1.3;

std::optional<Rect> ink_of(const Run& run) {
    const double em = run.style().font.size;
    if (run.is_upright)
        return Rect{run.origin.x, run.origin.y - em / 2, run.width(), em};
    std::optional<Rect> ink;
    for (const Glyph& glyph : run.shaped.glyphs) {
        const GlyphBox box = glyph.face->box(glyph.id);
        const Rect own{run.origin.x + (glyph.x + box.left * em) * run.stretch,
                       run.origin.y + glyph.y + box.top * em, box.width * em * run.stretch,
                       box.height * em};
        if (own.width > 0)
            ink = ink ? ink->joined(own) : own;
    }
    return ink;
}

Block block_of(const std::vector<Run>& runs) {
    Block whole;
    std::size_t longest = 0;
    for (const Run& run : runs) {
        const auto ink = ink_of(run);
        if (!ink)
            continue;
        const Style& style = run.style();
        const Block own{{*ink},
                        {run.origin.x, run.origin.y, run.width()},
                        style.font.size,
                        style.font.right_to_left ? 1 - style.anchor : style.anchor,
                        !style.is_vertical && count_cjk_letters(run.text) == 1 &&
                            to_code_points(trim(run.text)).size() == 1};
        whole.add(own);
        if (run.text.size() > longest) {
            longest = run.text.size();
            whole.em = own.em;
        }
    }
    return whole;
}

/// That of the first line.
std::optional<double> stated_anchor(const typeset::html::Box& box, typeset::html::Align of_block) {
    if (box.is_text())
        return trim(box.node->text).empty() ? std::nullopt : std::optional(share_before(of_block));
    for (const typeset::html::Box& child : box.children)
        if (const auto anchor = stated_anchor(
                child,
                box.display == typeset::html::Display::inline_text ? of_block : box.look.align))
            return anchor;
    return std::nullopt;
}

void keep_between(Node& node, std::size_t& offset, std::size_t from, std::size_t to) {
    const std::size_t start = std::exchange(offset, offset + node.text.size());
    const std::size_t first = std::clamp(from, start, offset) - start;
    node.text = node.text.substr(first, std::clamp(to, start, offset) - start - first);
    for (Node& child : node.children)
        keep_between(child, offset, from, to);
}

Node without_transform(Node node) {
    node.take("transform");
    return node;
}

} // namespace

Rect Block::ink() const {
    Rect all = lines.front();
    for (const Rect& line : lines)
        all = all.joined(line);
    return all;
}

Block Block::mapped(const Matrix& matrix) const {
    Block block = *this;
    for (Rect& line : block.lines)
        line = fit::mapped(line, matrix);
    block.extent = fit::mapped(extent, matrix);
    block.em *= std::hypot(matrix.c, matrix.d);
    return block;
}

void Block::add(const Block& other) {
    if (lines.empty()) {
        *this = other;
        return;
    }
    // A raised or lowered piece stays in its line, and leaves the baseline as it is.
    const auto continues = [&](const Rect& piece) {
        const Rect& last = lines.back();
        return std::min(last.bottom(), piece.bottom()) - std::max(last.y, piece.y) >
                   std::min(last.height, piece.height) / 3 ||
               std::abs(other.extent.y - extent.bottom()) < em / 2;
    };
    if (other.lines.size() == 1 && continues(other.lines.front())) {
        lines.back() = lines.back().joined(other.lines.front());
        extent = extent.joined({other.extent.x, extent.y, other.extent.width});
        is_column = false;
    } else if (!other.lines.empty()) {
        lines.insert(lines.end(), other.lines.begin(), other.lines.end());
        extent = extent.joined(other.extent);
        is_column &= other.is_column;
    }
}

Setter::Setter(const Text& place, const FontSet& fonts, const std::string& language)
    : place_(place), fonts_(fonts), inherited_(place.inherited) {
    if (inherited_.font.language.empty())
        inherited_.font.language = language;
}

Block Setter::measure(const Node& node) const {
    const Style style = compute_style(node, inherited_);
    if (node.name == "text")
        return block_of(lay_out(node, style, place_.viewport, fonts_));
    Block block;
    for (const Node& child : node.children)
        if (child.name == "text")
            block.add(
                block_of(lay_out(child, compute_style(child, style), place_.viewport, fonts_)));
    block.has_background = std::ranges::count(node.children, "rect", &Node::name) > 0;
    return block.mapped(svg::parse_transform(node.get("transform")).value_or(Matrix()));
}

Block Setter::measure_own() const {
    if (!place_.is_html())
        return measure(*place_.node);
    const Node label = without_transform(*place_.node);
    const Style style = compute_style(label, inherited_);
    Block block = measure(label_as_text(label, style, place_.viewport, fonts_));
    block.anchor = stated_anchor(typeset::html::read_boxes(label, style), {}).value_or(0);
    return block;
}

std::vector<Node> Setter::bordered_boxes() const {
    if (!place_.is_html())
        return {};
    return bordered_boxes_of(*place_.node, compute_style(*place_.node, inherited_), place_.viewport,
                             fonts_);
}

Setting Setter::set_as_html(const Node& label) const {
    Node node = without_transform(
        whole_label_as_text(label, compute_style(label, inherited_), place_.viewport, fonts_));
    Block block = measure(node);
    return {std::move(node), std::move(block)};
}

Setting Setter::set(const Node& label, double width, double anchor) const {
    Node node = without_transform(
        label.name == "text"
            ? wrapped(label, width, anchor)
            : rewrapped_label(label, compute_style(label, inherited_), width, anchor, fonts_));
    Block block = measure(node);
    return {std::move(node), std::move(block), width, anchor};
}

double Setter::width_of(const Node& line, const Style& style) const {
    double width = 0;
    for (const Run& run : lay_out({"text", {}, {line}}, style, place_.viewport, fonts_))
        width += run.width();
    return width;
}

std::vector<Node> Setter::broken(const Node& line, double width, const Style& style) const {
    if (std::isinf(width))
        return {line};
    const std::string text = svg::text_of(line);
    const auto part = [&](std::size_t from, std::size_t to) {
        return slice(line, from, std::max(from, text.find_last_not_of(' ', to - 1) + 1));
    };
    std::vector<std::size_t> breaks = line_break_offsets(text, style.font.language);
    breaks.push_back(text.size());
    std::vector<Node> lines;
    std::size_t start = 0;
    for (auto next = breaks.begin(); next != breaks.end(); start = *next++) {
        // A line takes one word, however long that is.
        next = std::prev(std::partition_point(next + 1, breaks.end(), [&](std::size_t end) {
            return width_of(part(start, end), style) <= width;
        }));
        lines.push_back(part(start, *next));
    }
    return lines;
}

Node Setter::wrapped(Node text, double width, double anchor) const {
    const Style style = compute_style(text, inherited_);
    const char* const along = style.is_vertical ? "y" : "x";
    const char* const down = style.is_vertical ? "x" : "y";
    const double onward = style.is_vertical ? -1 : 1; // Vertical lines follow one another leftward.
    const std::vector<Node> lines = std::exchange(text.children, {});
    const double own_pitch = lines.size() < 2
                                 ? line_pitch
                                 : (length_in(lines[1], down) - length_in(lines[0], down)) *
                                       onward / compute_style(lines[0], style).font.size;
    double added = 0;
    for (const Node& line : lines) {
        const Style own = compute_style(line, style);
        const double stated = own.font.right_to_left ? 1 - anchor : anchor;
        const double pitch =
            std::clamp(own_pitch, 1.0, loosest_wrapped_pitch) * own.font.size * onward;
        for (Node& part : broken(line, width, style)) {
            part.attributes[down] = format_number(length_in(line, down) + added, 9);
            // Lines that were centred by hand each start somewhere else.
            if (stated != own.anchor) {
                part.attributes["text-anchor"] = stated == 0   ? "start"
                                                 : stated == 1 ? "end"
                                                               : "middle";
                part.attributes[along] = lines.front().get(along);
            }
            text.children.push_back(std::move(part));
            added += pitch;
        }
        added -= pitch;
    }
    return text;
}

Node slice(Node node, std::size_t from, std::size_t to) {
    std::size_t offset = 0;
    keep_between(node, offset, from, to);
    return node;
}

Matrix turn_of(const Style& style) {
    return style.is_vertical ? Matrix{0, 1, -1, 0} : Matrix();
}

} // namespace figrender::fit
