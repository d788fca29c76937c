#include "producers/drawn/text_lines.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "css/cascade.hpp"
#include "text/breaks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::drawn {
namespace {

using svg::Attributes;
using svg::Point;
using typeset::Style;

// In ems.
constexpr double highest_script = 0.6; ///< Text that is raised or lowered by more is another line.
constexpr double same_baseline = 0.05;
constexpr double widest_space = 0.45;
constexpr double narrowest_space = 0.13;
constexpr double tightest_kerning = 0.2;

/// The share by which the widths of common fonts differ from our estimate.
constexpr double spread_of_fonts = 0.15;

/// In ems, about as Helvetica has it.
double usual_width(char32_t character) {
    const std::pair<std::u32string_view, double> classes[] = {
        {U"ijl'|", 0.22}, {U" \u00A0ftI.,:;!/\\[]", 0.28},
        {U"r()-", 0.33},  {U"cksvxyzJ", 0.5},
        {U"w", 0.72},     {U"mM", 0.83},
        {U"W", 0.94}};
    for (const auto& [characters, width] : classes)
        if (characters.find(character) != std::u32string_view::npos)
            return width;
    return character >= 'A' && character <= 'Z' ? 0.7 : 0.56;
}

double width_factor(const TextStyle& font) {
    static const Pattern narrow(R"((?i)^\W*(?:calibri|carlito|times|serif|cambria|myriad))");
    static const Pattern wide(R"((?i)^\W*(?:verdana|dejavu))");
    return (narrow.find(font.families) ? 0.9
            : wide.find(font.families) ? 1.13
                                       : 1) *
           (font.weight >= 600 ? 1.06 : 1);
}

struct Estimate {
    double width = 0;
    double doubt = 0;
};

Estimate estimate(std::string_view text, const Style& style) {
    const bool is_monospace = !family_kind(style.font.families).empty();
    const double factor = width_factor(style.font);
    Estimate found;
    for (const char32_t character : to_code_points(text)) {
        const bool is_square = has_cjk(to_utf8(character));
        const double width = style.font.size * (is_square      ? 1
                                                : is_monospace ? 0.6
                                                               : usual_width(character) * factor);
        found.width += width + style.letter_spacing;
        found.doubt += is_square ? 0 : width * spread_of_fonts;
    }
    return found;
}

/// All that an element passes on to its text.
struct Inherited {
    Style style;
    Attributes look; ///< The attributes from the `<text>` down to here, merged.
    Wrappers wrappers;
};

Attributes appearance_of(const Inherited& inherited) {
    const TextStyle& font = inherited.style.font;
    const auto fill = inherited.style.paint.find("fill");
    Attributes appearance{
        {"font-size", format_number(font.size, 1)},
        {"font-weight", font.weight >= 600 ? "bold" : "normal"},
        {"font-style", font.italic ? "italic" : "normal"},
        {"font-family", family_kind(font.families)},
        {"fill", colour_key(fill == inherited.style.paint.end() ? "black" : fill->second)}};
    if (const std::string stroke = value_or_empty(inherited.style.paint, "stroke");
        !is_one_of(stroke, {"", "none"}))
        appearance["stroke"] = colour_key(stroke);
    for (const char* name : {"text-decoration", "baseline-shift", "href", "opacity"})
        if (const std::string value = value_or_empty(inherited.look, name);
            !is_one_of(value, {"", "none", "baseline", "0", "1"}))
            appearance[name] = value;
    return appearance;
}

/// One element that stands for all of those around a piece. It may be put in another `<text>`.
Wrapper outer_wrapper(const Inherited& inherited, int line) {
    const TextStyle& font = inherited.style.font;
    Node element{.name = inherited.look.contains("href") ? "a" : "tspan",
                 .attributes = inherited.look,
                 .line = line};
    element.attributes["font-size"] = format_number(font.size, 9);
    element.attributes["font-weight"] = std::to_string(font.weight);
    element.attributes["font-style"] = font.italic ? "italic" : "normal";
    element.attributes["font-family"] = font.families;
    element.attributes.insert(inherited.style.paint.begin(), inherited.style.paint.end());
    return {.element = std::move(element), .appearance = appearance_of(inherited)};
}

/// Makes the outer wrapper of a span a tag inside `outer`.
void put_inside(const Wrapper& outer, Span& span) {
    Wrapper& own = span.wrappers.front();
    if (own.appearance == outer.appearance)
        return;
    Attributes differences = own.appearance;
    std::erase_if(differences, [&](const auto& each) {
        return value_or_empty(outer.appearance, each.first) == each.second;
    });
    own.start_tag = start_tag_of("tspan", differences);
    own.end_tag = "</tspan>";
    own.is_made_up = true;
    span.wrappers.insert(span.wrappers.begin(), outer);
}

class LineReader {
public:
    LineReader(const fit::Text& text, std::string_view source) : text_(text), source_(source) {}

    std::vector<TextLine> read() {
        read_element(*text_.node, {text_.inherited});
        std::vector<TextLine> lines;
        for (TextLine& piece : pieces_) {
            const double before = (piece.right - piece.left) * piece.anchor;
            piece.left -= before;
            piece.right -= before;
            if (!lines.empty() && lines.back().runs_into(piece))
                lines.back().extend(std::move(piece));
            else
                lines.push_back(std::move(piece));
        }
        return lines;
    }

private:
    /// The first of a list, whose others place single letters.
    std::optional<double> length(const Node& element, const char* name, const Style& style,
                                 double whole) const {
        const auto values = words(element.get(name), " \t\r\n,");
        return values.empty() ? std::nullopt
                              : svg::parse_length(values.front(), style.font.size, whole);
    }

    /// Returns whether a new piece starts here.
    bool move_pen(const Node& element, const Style& style) {
        const auto x = length(element, "x", style, text_.viewport.width);
        const auto y = length(element, "y", style, text_.viewport.height);
        const Point step{length(element, "dx", style, text_.viewport.width).value_or(0),
                         length(element, "dy", style, text_.viewport.height).value_or(0)};
        const Point before = pen_;
        if (style.is_vertical)
            pen_ = {y.value_or(pen_.x) + step.y, -x.value_or(-pen_.y) - step.x};
        else
            pen_ = {x.value_or(pen_.x) + step.x, y.value_or(pen_.y) + step.y};
        return x || y ||
               std::abs(pen_.y - before.y) >
                   highest_script *
                       std::max(style.font.size, pieces_.empty() ? 0 : pieces_.back().em);
    }

    void read_element(const Node& element, const Inherited& outer) {
        if (element.get("display") == "none" || is_one_of(element.name, {"title", "desc"}))
            return;
        Inherited own = outer;
        own.style = compute_style(element, outer.style);
        const bool is_text = &element == text_.node;
        const bool starts_piece = move_pen(element, own.style) || is_text;
        starts_piece_ |= starts_piece;

        Wrapper wrapper = wrapper_for(element, source_);
        wrapper.element = without_places(std::move(wrapper.element));
        if (!starts_piece_ &&
            std::abs(pen_.y - pieces_.back().at.y) > same_baseline * own.style.font.size)
            wrapper.element.attributes["baseline-shift"] =
                format_number(pieces_.back().at.y - pen_.y);
        for (const auto& [name, value] : wrapper.element.attributes)
            if (css::is_text_property(name) || css::is_paint_property(name) ||
                (!is_text && is_one_of(name, {"href", "target", "opacity"})))
                own.look[name] = value;
        if (starts_piece) {
            own.wrappers = {outer_wrapper(own, element.line)};
        } else {
            wrapper.appearance = appearance_of(own);
            wrapper.is_idle = wrapper.appearance == outer.wrappers.back().appearance;
            own.wrappers.push_back(std::move(wrapper));
        }

        const double start = pen_.x;
        for (const Node& child : element.children)
            child.is_element() ? read_element(child, own) : add_text(child, own);
        if (const auto stated = length(element, "textLength", own.style, text_.viewport.width);
            stated && !starts_piece_) {
            pieces_.back().right = pen_.x = start + *stated;
            pieces_.back().doubt = 0;
        }
    }

    void add_text(const Node& data, const Inherited& inherited) {
        const std::string text = with_line_ends_as_spaces(data.text);
        const bool is_blank = trim(text).empty();
        if (is_blank && pieces_.empty())
            return;
        const bool starts_part = !is_blank && std::exchange(starts_piece_, false);
        if (starts_part)
            pieces_.push_back({.at = pen_,
                               .anchor = inherited.style.anchor,
                               .start = data.extent.start,
                               .left = pen_.x});
        TextLine& piece = pieces_.back();
        piece.spans.push_back({text, inherited.wrappers, starts_part});
        if (starts_piece_)
            return;
        const auto [width, doubt] = estimate(text, inherited.style);
        piece.right = pen_.x += width;
        piece.doubt += doubt;
        piece.em = std::max(piece.em, inherited.style.font.size);
        piece.end = is_blank ? piece.end : data.extent.end;
    }

    const fit::Text& text_;
    std::string_view source_;
    std::vector<TextLine> pieces_;
    Point pen_;
    bool starts_piece_ = true; ///< With the next text.
};

} // namespace

std::string TextLine::text() const {
    return join(transformed(spans, &Span::text), "");
}

void TextLine::move_by(Point offset) {
    at = {at.x + offset.x, at.y + offset.y};
    left += offset.x;
    right += offset.x;
}

bool TextLine::runs_into(const TextLine& next) const {
    const double gap = next.left - right;
    const double larger = std::max(em, next.em);
    // Only smaller text can be a subscript.
    const double rise =
        (std::abs(em - next.em) > larger / 10 ? highest_script : same_baseline) * larger;
    return anchor == 0 && next.anchor == 0 && std::abs(next.at.y - at.y) <= rise &&
           next.left > left && gap > -doubt - tightest_kerning * larger &&
           gap < doubt + widest_space * larger;
}

void TextLine::extend(TextLine next) {
    const std::string before = text();
    const std::string after = next.text();
    const bool has_space = is_ascii_space(before.back()) || is_ascii_space(after.front());
    // A word seldom changes its look midway, so there less of a gap will do.
    const bool looks_alike =
        spans.back().wrappers.back().appearance == next.spans.front().wrappers.back().appearance;
    const bool is_apart =
        next.left - right > narrowest_space * em + (looks_alike ? doubt / 10 : -doubt / 10) &&
        !(has_cjk(before) && has_cjk(after));
    if (is_apart && !has_space)
        spans.push_back({" ", {spans.back().wrappers.front()}});
    joints.emplace_back(has_space || is_apart ? " " : "");
    append(joints, next.joints);

    if (const double rise = at.y - next.at.y; std::abs(rise) > same_baseline * em)
        for (Span& span : next.spans)
            span.wrappers.front().appearance["baseline-shift"] =
                span.wrappers.front().element.attributes["baseline-shift"] = format_number(rise, 1);
    append(spans, next.spans);
    right = next.right;
    doubt = next.doubt;
    em = std::max(em, next.em);
    end = next.end;
}

Wrappers TextLine::take_shared_wrappers() {
    const Wrapper outer = longest_of(spans).wrappers.front();
    // The space between two pieces that differ belongs to neither.
    for (std::size_t i = 0; i + 1 < spans.size(); ++i)
        if (spans[i].text == " " && spans[i + 1].starts_part &&
            spans[i].wrappers.front().appearance != spans[i + 1].wrappers.front().appearance)
            spans[i].wrappers = {outer};
    for (Span& span : spans) {
        put_inside(outer, span);
        if (span.starts_part)
            part_tags.push_back(span.wrappers.size() > 1 && span.wrappers[1].is_made_up
                                    ? span.wrappers[1].start_tag
                                    : "");
    }
    return drawn::take_shared_wrappers(spans);
}

std::vector<TextLine> lines_of(const fit::Text& text, std::string_view source) {
    return LineReader(text, source).read();
}

Node without_places(Node element) {
    for (const char* name :
         {"x", "y", "dx", "dy", "rotate", "textLength", "lengthAdjust", "lang", "xml:lang"})
        element.take(name);
    // Unlike this, that reaches the text inside further elements.
    if (const auto baseline = element.take("alignment-baseline");
        baseline && !is_one_of(*baseline, {"auto", "baseline", "inherit"}))
        element.attributes["dominant-baseline"] = *baseline;
    return element;
}

} // namespace figrender::drawn
