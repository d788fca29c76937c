#include "typeset/text_content.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/font_set.hpp"

#include <cmath>

namespace figrender::typeset {
namespace {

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

} // namespace

std::vector<Character> read_characters(const Node& text, const Style& style, const Rect& viewport,
                                       const FontSet& fonts) {
    return CharacterReader(viewport, fonts).read(text, style);
}

} // namespace figrender::typeset
