#include "typeset/text_paint.hpp"

#include "base/strings.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace figrender::typeset {
namespace {

std::string_view value_in(const Attributes& paint, std::string_view name) {
    const auto found = paint.find(name);
    return found == paint.end() ? std::string_view() : found->second;
}

bool has_stroke(const Attributes& paint) {
    return !is_one_of(value_in(paint, "stroke"), {"", "none"});
}

bool is_visible(const Attributes& paint) {
    return !is_one_of(value_in(paint, "visibility"), {"hidden", "collapse"});
}

/// Enough decimals for coordinates beside text of this size, however small the user unit.
int decimals_for(double font_size) {
    int decimals = 2;
    for (double size = font_size; size < 5 && decimals < 9; size *= 10)
        ++decimals;
    return decimals;
}

std::string coordinate(const Run& run, double value) {
    return format_number(value, decimals_for(run.style().font.size));
}

/// Some properties pass text by, but would reach the paths that stand for it.
std::string_view value_for_glyphs(std::string_view property, std::string_view value) {
    if (property.starts_with("marker-"))
        return "none";
    if (is_one_of(property, {"fill-rule", "clip-rule"}))
        return "nonzero";
    return property == "shape-rendering" && value != "geometricPrecision" ? "auto" : value;
}

/// The part of `paint` that the element would not inherit anyway.
Attributes own_paint(const Run& run, const Attributes& paint, const PaintTarget& target) {
    Attributes own;
    for (const auto& [name, written] : paint)
        if (const auto value = value_for_glyphs(name, written);
            value_in(target.inherited, name) != value)
            own.emplace(name, value);
    if (run.span->opacity != 1)
        own["opacity"] = format_number(run.span->opacity);
    return own;
}

Node text_element(const Run& run, const std::string& text, double width, Attributes attributes) {
    const TextStyle& font = run.style().font;
    attributes.merge(
        Attributes{{"x", coordinate(run, run.origin.x + (font.right_to_left ? width : 0))},
                   {"y", coordinate(run, run.origin.y)},
                   {"font-size", coordinate(run, font.size)},
                   {"textLength", coordinate(run, std::max(width, 0.0))}});
    if (font.right_to_left)
        attributes["direction"] = "rtl";
    if (trim(text) != text || contains(text, "  "))
        attributes["xml:space"] = "preserve";
    Node element{"text", std::move(attributes), {svg::character_data(text)}};
    return run.span->link.empty() ? element : Node{"a", run.span->link, {std::move(element)}};
}

/// The default families have a real bold wherever it means anything; any other may have none.
bool needs_thickening(const Glyph& glyph, const TextStyle& font) {
    return font.weight >= semibold && !glyph.face->is_bold() &&
           glyph.face->origin() != Face::Origin::default_set;
}

Node decoration_shape(const Run& run, const Decoration& decoration, const PaintTarget& target) {
    const double size = run.style().font.size;
    const double thickness = size / 14;
    const double top = run.origin.y + size * decoration.depth;
    Node shape{"path", own_paint(run, decoration.paint, target)};
    std::string& data = shape.attributes["d"] =
        fmt::format("M{} {}", coordinate(run, run.origin.x), coordinate(run, top));
    if (!decoration.wavy) {
        data += fmt::format("h{}v{}h{}z", coordinate(run, run.width()), coordinate(run, thickness),
                            coordinate(run, -run.width()));
        return shape;
    }
    // Four humps to the em: out along the upper edge of the wave, and back along the lower.
    const auto humps = static_cast<int>(std::clamp(run.width() * 4 / size, 1.0, 10000.0));
    const auto hump = [&](int index, double step) {
        return fmt::format("q{} {} {} 0", format_number(step / 2, 4),
                           coordinate(run, size / (index % 2 == 0 ? 7 : -7)),
                           format_number(step, 4));
    };
    for (int i = 0; i < humps; ++i)
        data += hump(i, run.width() / humps);
    data += 'v' + coordinate(run, thickness);
    for (int i = humps - 1; i >= 0; --i)
        data += hump(i, -run.width() / humps);
    data += 'z';
    return shape;
}

/// Adds points that draw nothing, but give a gradient the box that it has on text.
void stretch_bounds(Node& path, const Run& run, const Rect& cells) {
    path.attributes["d"] += fmt::format(
        "M{} {}h0M{} {}h0", coordinate(run, cells.x), coordinate(run, cells.y),
        coordinate(run, cells.x + cells.width), coordinate(run, cells.y + cells.height));
    if (has_stroke(run.style().paint))
        path.attributes["stroke-linecap"] = "butt";
}

/// Path data for an outline that `to_user` has moved into place.
std::string placed_path(const Outline& outline, const Matrix& to_user, int decimals) {
    std::string data;
    for (const OutlineSegment& segment : outline) {
        std::vector<std::string> numbers;
        for (const OutlinePoint& point : segment.points) {
            const Point placed =
                to_user({static_cast<double>(point.x), static_cast<double>(point.y)});
            numbers.insert(numbers.end(),
                           {format_number(placed.x, decimals), format_number(placed.y, decimals)});
        }
        data += segment.verb + join(numbers, " ");
    }
    return data;
}

/// Glyphs are normally `<use>`s in a scaled group. That scale would distort a stroke or gradient,
/// so such glyphs are joined into one path in user space instead.
void paint_glyphs(const Run& run, const Rect& cells, const PaintTarget& target, GlyphTable& table,
                  std::vector<Node>& into) {
    const TextStyle& font = run.style().font;
    const Attributes& paint = run.style().paint;
    const bool has_paint_server =
        contains(value_in(paint, "fill"), "url(") || contains(value_in(paint, "stroke"), "url(");
    const bool needs_path =
        target.in_clip_path || run.is_upright || has_paint_server || has_stroke(paint);
    // Glyphs sit on a grid of 1/200 em: finer than any screen shows, and a per cent smaller
    // gzipped.
    constexpr int grid = 5;
    const double scale = font.size / outline_units;
    const int decimals = decimals_for(font.size);

    Node group{"g", own_paint(run, paint, target)};
    std::string plain;
    std::string thickened;
    for (const Glyph& glyph : run.shaped.glyphs) {
        const bool slanted = font.italic && !glyph.face->is_italic();
        if (!glyph.face->has_bitmaps() && (needs_path || needs_thickening(glyph, font))) {
            const Point at{run.origin.x + glyph.x * run.stretch, run.origin.y + glyph.y};
            const Matrix turn = run.is_upright ? Matrix{0, -1, 1, 0} : Matrix();
            const Matrix to_user = Matrix{scale * run.stretch, 0, 0, scale, at.x, at.y} * turn;
            std::string& path = needs_path ? plain : thickened;
            path += placed_path(glyph.face->outline(glyph.id, slanted), to_user, decimals);
        } else if (const std::string& href = table.use(*glyph.face, glyph.id, slanted);
                   !href.empty()) {
            Node& use = group.children.emplace_back(Node{"use", {{"href", href}}});
            for (const auto& [name, position] : {std::pair("x", glyph.x), std::pair("y", glyph.y)})
                if (const auto units = std::llround(position / scale / grid) * grid; units != 0)
                    use.attributes[name] = std::to_string(units);
        }
    }

    if (!plain.empty()) {
        into.push_back({"path", group.attributes});
        into.back().attributes["d"] = plain;
        if (has_paint_server)
            stretch_bounds(into.back(), run, cells);
    }
    if (!thickened.empty()) {
        const std::string_view fill = value_in(paint, "fill");
        into.push_back({"path",
                        {{"d", thickened},
                         {"stroke", std::string(fill.empty() ? "black" : fill)},
                         {"stroke-width", coordinate(run, font.size / 28)},
                         {"stroke-dasharray", "none"}}});
        into.back().attributes.insert(group.attributes.begin(), group.attributes.end());
    }
    if (!group.children.empty()) {
        group.attributes["transform"] =
            fmt::format("matrix({} 0 0 {} {} {})", format_number(scale * run.stretch, decimals + 5),
                        format_number(scale, decimals + 5), coordinate(run, run.origin.x),
                        coordinate(run, run.origin.y));
        into.push_back(std::move(group));
    }
}

/// The families that the figure asked for, then the usual ones of each system for its language.
std::string system_font_stack(const Run& run, const FontSet& fonts) {
    constexpr std::array cjk_stacks{"'Noto Sans SC','PingFang SC','Microsoft YaHei'",
                                    "'Noto Sans TC','PingFang TC','Microsoft JhengHei'",
                                    "'Noto Sans HK','PingFang HK','Microsoft JhengHei'",
                                    "'Noto Sans JP','Hiragino Sans','Yu Gothic'",
                                    "'Noto Sans KR','Apple SD Gothic Neo','Malgun Gothic'"};
    constexpr std::array generic_names{"sans-serif", "serif", "monospace"};
    const TextStyle& font = run.style().font;
    const FontChain& chain = fonts.chain(font);
    const std::string& first = chain.families.front();
    const bool is_cjk_family = first.starts_with("Noto Sans CJK");
    std::vector<std::string> names;
    if (!is_cjk_family)
        names.push_back('\'' + replace_all(first, "'", "\\'") + '\'');
    const bool is_sans = chain.generic == Generic::sans;
    if (is_cjk_family || (is_sans && (han_forms_of(font.language) || has_cjk(run.text))))
        names.emplace_back(cjk_stacks.at(static_cast<std::size_t>(han_forms_of(font))));
    names.emplace_back(generic_names.at(static_cast<std::size_t>(chain.generic)));
    return join(names, ",");
}

} // namespace

std::vector<Node> paint_outlines(const std::vector<Run>& runs, const PaintTarget& target,
                                 GlyphTable& glyphs) {
    const Rect cells = cell_bounds(runs, target.fonts);
    std::vector<Node> nodes;
    for (const Run& run : runs) {
        paint_glyphs(run, cells, target, glyphs, nodes);
        for (const Decoration& decoration : run.style().decorations)
            nodes.push_back(decoration_shape(run, decoration, target));
    }
    // Clicks and drags must reach the text underneath.
    for (Node& node : nodes)
        node.attributes["pointer-events"] = "none";
    return nodes;
}

std::vector<Node> paint_hidden_text(const std::vector<Run>& runs, const PaintTarget& target) {
    std::vector<Node> nodes;
    for (auto next = runs.begin(); next != runs.end();) {
        // Browsers search within one <text> only, so neighbours on a line are joined.
        const Run& first = *next;
        std::string text;
        double end = first.origin.x;
        for (; next != runs.end() && next->origin.y == first.origin.y &&
               next->span->link == first.span->link &&
               is_visible(next->style().paint) == is_visible(first.style().paint) &&
               std::abs(next->origin.x - end) <= first.style().font.size;
             ++next) {
            text += next->text;
            end = next->origin.x + next->width();
        }
        if (!is_visible(first.style().paint) || trim(replace_all(text, "\u00A0", "")).empty())
            continue;
        // With fill="none" it could not be selected.
        Attributes attributes{{"fill-opacity", "0"}};
        if (value_in(target.inherited, "fill") == "none")
            attributes["fill"] = "black";
        if (has_stroke(target.inherited))
            attributes["stroke"] = "none";
        if (!is_visible(target.inherited))
            attributes["visibility"] = "visible";
        nodes.push_back(text_element(first, text, end - first.origin.x, std::move(attributes)));
    }
    return nodes;
}

std::vector<Node> paint_system_text(const std::vector<Run>& runs, const PaintTarget& target) {
    std::vector<Node> nodes;
    for (const Run& run : runs) {
        const TextStyle& font = run.style().font;
        Attributes attributes = own_paint(run, run.style().paint, target);
        attributes["font-family"] = system_font_stack(run, target.fonts);
        if (font.weight != 400)
            attributes["font-weight"] = std::to_string(font.weight);
        if (font.italic)
            attributes["font-style"] = "italic";
        if (run.stretch != 1)
            attributes["lengthAdjust"] = "spacingAndGlyphs";
        nodes.push_back(text_element(run, run.text, run.width(), std::move(attributes)));
        for (const Decoration& decoration : run.style().decorations)
            nodes.push_back(decoration_shape(run, decoration, target));
    }
    return nodes;
}

} // namespace figrender::typeset
