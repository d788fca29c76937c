#include "typeset/text_layout.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"
#include "text/direction.hpp"
#include "text/font_set.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace figrender::typeset {
namespace {

struct Character {
    char32_t code_point = 0;
    std::shared_ptr<const Span> span;
    std::optional<double> x, y, dx, dy;
};

/// Gives the characters of a `<text>` once white space is settled, each with its style and the
/// positions given for it. Percentages refer to `viewport`.
class CharacterReader {
public:
    CharacterReader(const Rect& viewport, const FontSet& fonts)
        : viewport_(viewport), fonts_(fonts) {}

    std::vector<Character> read(const Node& text, const Style& style) {
        read_element(text, {.style = style}, 0);
        if (!characters_.empty() && is_collapsible_space(characters_.back()))
            characters_.pop_back();
        return std::move(characters_);
    }

private:
    static bool is_collapsible_space(const Character& character) {
        return character.code_point == ' ' && !character.span->style.keeps_spaces;
    }

    void read_element(const Node& element, Span span, double inherited_shift) {
        if (element.get("display") == "none")
            return;
        if (!trim(element.get("rotate"), "0., ").empty())
            reject(element, "rotates single characters, which figrender cannot outline",
                   "give each its own <text> with a transform");
        const double shift = inherited_shift + baseline_shift(element, span.style);
        span.line = element.line;
        span.baseline_offset = shift + baseline_offset(element, span.style);
        const auto shared = std::make_shared<const Span>(span);

        const std::size_t first = characters_.size();
        for (const Node& child : element.children) {
            if (!child.is_element())
                append(child.text, shared);
            else if (!is_one_of(child.name, {"title", "desc"}))
                read_element(child, child_span(child, span), shift);
        }
        place(element, "x", &Character::x, first, span.style.font.size, viewport_.width);
        place(element, "y", &Character::y, first, span.style.font.size, viewport_.height);
        place(element, "dx", &Character::dx, first, span.style.font.size, viewport_.width);
        place(element, "dy", &Character::dy, first, span.style.font.size, viewport_.height);
    }

    static Span child_span(const Node& child, Span span) {
        if (!is_one_of(child.name, {"tspan", "a"}))
            reject(child, "inside <text> cannot be outlined",
                   "use <tspan> with x and y, or a transform on the <text>");
        for (const char* attribute : {"filter", "mask", "clip-path"})
            if (child.has(attribute) && child.get(attribute) != "none")
                reject(child,
                       std::string("has ") + attribute +
                           ", which can be outlined only on a whole <text>",
                       "give this part its own <text>");
        span.style = compute_style(child, span.style);
        span.fitted = child.has("textLength") ? &child : span.fitted;
        span.opacity *= svg::parse_opacity(child.get("opacity"));
        if (child.name == "a")
            for (const char* attribute : {"href", "target"})
                if (child.has(attribute))
                    span.link[attribute] = child.get(attribute);
        return span;
    }

    void append(std::string_view text, const std::shared_ptr<const Span>& span) {
        for (const char32_t code_point : to_code_points(text)) {
            const bool is_space =
                code_point < 0x80 && is_ascii_space(static_cast<char>(code_point));
            const Character character{is_space ? U' ' : code_point, span};
            if (is_collapsible_space(character) &&
                (characters_.empty() || is_collapsible_space(characters_.back())))
                continue;
            if (!span->style.unsupported.empty())
                throw InputError(span->style.unsupported.begin()->second);
            characters_.push_back(character);
        }
    }

    /// Children are read first, so what they have set stays.
    void place(const Node& element, const char* attribute,
               std::optional<double> Character::*position, std::size_t index, double em,
               double whole) {
        for (const std::string_view word : words(element.get(attribute), " \t\r\n,")) {
            const auto length = svg::parse_length(word, em, whole);
            if (!length && word.ends_with('%') && std::isnan(whole))
                reject(element, "is placed by a percentage of a picture that has no size",
                       "give the <svg> a viewBox");
            if (!length)
                reject(element,
                       std::string("has ") + attribute + '=' + quote_string(word) +
                           ", which is not a length",
                       "use a number, alone or with px, pt, mm, cm, in, em or %");
            if (index < characters_.size() && !(characters_[index].*position))
                characters_[index].*position = length;
            ++index;
        }
    }

    double baseline_shift(const Node& element, const Style& style) const {
        const std::string_view shift = trim(element.get("baseline-shift"));
        if (is_one_of(shift, {"", "baseline", "inherit"}))
            return 0;
        const FaceMetrics font = fonts_.metrics(style.font);
        if (is_one_of(shift, {"sub", "super"}))
            return (font.ascent + font.descent) / (shift == "sub" ? 2 : -2);
        const auto length = svg::parse_length(shift, style.font.size, style.font.size);
        if (!length)
            reject(element, "has an unknown baseline-shift", "use sub, super or a length");
        return -*length;
    }

    double baseline_offset(const Node& element, const Style& style) const {
        const std::string_view own = trim(element.get("alignment-baseline"));
        const std::string_view name =
            is_one_of(own, {"", "auto", "baseline", "inherit"}) ? style.baseline : own;
        if (is_one_of(name,
                      {"auto", "alphabetic", "baseline", "no-change", "use-script", "reset-size"}))
            return 0;
        const FaceMetrics font = fonts_.metrics(style.font);
        if (name == "middle")
            return font.x_height / 2;
        if (name == "central")
            return (font.ascent - font.descent) / 2;
        if (name == "mathematical")
            return font.ascent / 2;
        if (name == "hanging")
            return font.ascent * 0.8;
        if (name.ends_with("before-edge"))
            return font.ascent;
        if (name.ends_with("after-edge") || name == "ideographic")
            return -font.descent;
        reject(element,
               "has the baseline " + quote_string(name) + ", which figrender does not know",
               "use alphabetic, middle, central, hanging, text-before-edge or text-after-edge");
    }

    Rect viewport_;
    const FontSet& fonts_;
    std::vector<Character> characters_;
};

bool ends_cluster(const std::vector<Glyph>& glyphs, std::size_t i) {
    return i + 1 == glyphs.size() || glyphs[i + 1].cluster != glyphs[i].cluster;
}

void add_spacing(Run& run, double after_cluster, double after_space) {
    std::vector<Glyph>& glyphs = run.shaped.glyphs;
    double added = 0;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        glyphs[i].x += added;
        const std::string_view rest = std::string_view(run.text).substr(glyphs[i].cluster);
        if (ends_cluster(glyphs, i))
            added += after_cluster +
                     (rest.starts_with(' ') || rest.starts_with("\u00A0") ? after_space : 0);
    }
    run.shaped.width += added;
}

void shape_text(Run& run, const FontSet& fonts) {
    TextStyle font = run.style().font;
    font.ligatures &= run.style().letter_spacing == 0;
    font.upright = run.is_upright;
    run.shaped = shape(fonts, run.text, font);
    if (!run.shaped.uncovered.empty()) {
        Diagnostic error = uncovered_character(run.shaped.uncovered.front());
        error.location.line = run.span->line;
        throw InputError(error);
    }
    add_spacing(run, run.style().letter_spacing, run.style().word_spacing);
}

/// A change of colour or a `dx` ends a run, but browsers go on kerning while the font is the same.
double kerning_between(const Character& left, const Character& right, const FontSet& fonts) {
    TextStyle font = left.span->style.font;
    if (right.x || right.y || left.span->style.is_vertical || font != right.span->style.font)
        return 0;
    font.ligatures = false;
    const std::string pair = to_utf8(left.code_point) + to_utf8(right.code_point);
    const double kerned = shape(fonts, pair, font).width;
    font.kerning = false;
    return kerned - shape(fonts, pair, font).width;
}

bool is_upright(const Character& character) {
    const Style& style = character.span->style;
    return style.is_vertical &&
           (style.orientation == "upright" ||
            (style.orientation == "mixed" && stands_upright(character.code_point)));
}

/// So that the line runs along x.
std::vector<Character> turned_left(std::vector<Character> characters) {
    const auto negated = [](std::optional<double> value) {
        return value ? std::optional(-*value) : value;
    };
    for (Character& each : characters)
        each = {each.code_point, each.span, each.y, negated(each.x), each.dy, negated(each.dx)};
    return characters;
}

/// Turned Latin is centred on the line, as upright glyphs are by their own origin.
double centring_of(const Run& run, const FontSet& fonts) {
    if (!run.style().is_vertical || run.is_upright || run.style().baseline != "auto" ||
        run.style().orientation == "sideways")
        return 0;
    const FaceMetrics font = fonts.metrics(run.style().font);
    return (font.ascent - font.descent) / 2;
}

std::vector<Run> place_runs(const std::vector<Character>& characters, const FontSet& fonts) {
    std::vector<Run> runs;
    Point pen;
    for (auto next = characters.begin(); next != characters.end();) {
        const Character& first = *next;
        Run run{.span = first.span,
                .starts_chunk = runs.empty() || first.x || first.y,
                .is_upright = is_upright(first)};
        do {
            run.text += to_utf8(next++->code_point);
        } while (next != characters.end() && next->span == first.span &&
                 is_upright(*next) == run.is_upright && !next->x && !next->y &&
                 next->dx.value_or(0) == 0 && next->dy.value_or(0) == 0);
        shape_text(run, fonts);
        if (next != characters.end())
            run.shaped.width += kerning_between(next[-1], *next, fonts);
        pen = {first.x.value_or(pen.x) + first.dx.value_or(0),
               first.y.value_or(pen.y) + first.dy.value_or(0)};
        run.origin = {pen.x, pen.y + (run.is_upright ? 0 : first.span->baseline_offset) +
                                 centring_of(run, fonts)};
        pen.x += run.width();
        runs.push_back(std::move(run));
    }
    return runs;
}

double width_of(std::span<const Run> chunk) {
    return chunk.back().origin.x + chunk.back().width() - chunk.front().origin.x;
}

/// 0 if the element asks for none.
double text_length(const Node& element, const Style& style, const Rect& viewport) {
    return svg::parse_length(element.get("textLength"), style.font.size, viewport.width)
        .value_or(0);
}

void fit_to_length(const Node& text, double length, std::span<Run> runs) {
    const double natural = width_of(runs);
    const double left = runs.front().origin.x;
    if (text.get("lengthAdjust") == "spacingAndGlyphs" && natural > 0.001) {
        for (Run& run : runs) {
            run.stretch = length / natural;
            run.origin.x = left + (run.origin.x - left) * run.stretch;
        }
        return;
    }
    double clusters = 0;
    for (const Run& run : runs)
        for (std::size_t i = 0; i < run.shaped.glyphs.size(); ++i)
            clusters += ends_cluster(run.shaped.glyphs, i) ? 1 : 0;
    if (clusters < 2)
        return;
    const double gap = (length - natural) / (clusters - 1);
    double added = 0;
    for (Run& run : runs) {
        const double before = run.width();
        run.origin.x += added;
        add_spacing(run, gap, 0);
        added += run.width() - before;
    }
    runs.back().shaped.width -= gap;
}

/// Fits each `<tspan>` that has a `textLength`, and moves up what follows it.
void fit_spans(std::span<Run> chunk, const Rect& viewport) {
    double moved = 0;
    for (auto begin = chunk.begin(); begin != chunk.end();) {
        const Node* const fitted = begin->span->fitted;
        const auto end = std::find_if(begin, chunk.end(),
                                      [&](const Run& run) { return run.span->fitted != fitted; });
        const std::span part(begin, end);
        for (Run& run : part)
            run.origin.x += moved;
        const double natural = width_of(part);
        if (const double length = fitted ? text_length(*fitted, begin->style(), viewport) : 0;
            length > 0)
            fit_to_length(*fitted, length, part);
        moved += width_of(part) - natural;
        begin = end;
    }
}

void anchor_chunk(const Node& text, std::span<Run> chunk) {
    const Style& style = chunk.front().style();
    const auto is_right_to_left = [](const Run& run) {
        return run.shaped.has_right_to_left || run.style().font.right_to_left;
    };
    if (chunk.size() > 1 && std::ranges::any_of(chunk, is_right_to_left))
        reject(text,
               "changes style or position within a line of right-to-left text, which figrender "
               "cannot order",
               "give each part its own x");
    const double share_before = style.font.right_to_left ? 1 - style.anchor : style.anchor;
    const double shift = width_of(chunk) * share_before;
    for (Run& run : chunk)
        run.origin.x -= shift;
}

/// A drawing states its direction, and is drawn as a browser would. PlantUML and specs cannot, so
/// there a line takes the direction of its first letter, and stays where it is.
Style with_direction(const Node& text, Style style) {
    const bool follows_letters =
        !style.font.keeps_metrics || text.get("unicode-bidi") == "plaintext";
    if (follows_letters && !style.font.right_to_left &&
        first_direction(svg::text_of(text)) == Direction::right_to_left) {
        style.font.right_to_left = true;
        style.anchor = 1 - style.anchor;
    }
    return style;
}

} // namespace

std::vector<Run> lay_out(const Node& text, const Style& style, const Rect& viewport,
                         const FontSet& fonts) {
    std::vector<Character> characters =
        CharacterReader(viewport, fonts).read(text, with_direction(text, style));
    std::vector<Run> runs = place_runs(
        style.is_vertical ? turned_left(std::move(characters)) : std::move(characters), fonts);
    const double length = text_length(text, style, viewport);
    for (auto begin = runs.begin(); begin != runs.end();) {
        const auto end =
            std::find_if(begin + 1, runs.end(), [](const Run& run) { return run.starts_chunk; });
        const std::span chunk(begin, end);
        if (length > 0 && chunk.size() < runs.size())
            reject(text, "has one textLength for several lines, which browsers do not agree on",
                   "give each line its own <text>");
        fit_spans(chunk, viewport);
        // A length that only rounds the natural one would add nothing but noise.
        if (length > 0 && std::abs(length - width_of(chunk)) > style.font.size / 1000)
            fit_to_length(text, length, chunk);
        anchor_chunk(text, chunk);
        begin = end;
    }
    return runs;
}

Rect cell_bounds(const std::vector<Run>& runs, const FontSet& fonts) {
    Point low = runs.front().origin;
    Point high = low;
    for (const Run& run : runs) {
        const FaceMetrics font = fonts.metrics(run.style().font);
        low = {std::min(low.x, run.origin.x), std::min(low.y, run.origin.y - font.ascent)};
        high = {std::max(high.x, run.origin.x + run.width()),
                std::max(high.y, run.origin.y + font.descent)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

} // namespace figrender::typeset
