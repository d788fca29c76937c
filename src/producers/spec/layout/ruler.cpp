#include "producers/spec/layout/ruler.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/spec/reading/texts.hpp"
#include "text/breaks.hpp"
#include "text/direction.hpp"

#include <cmath>
#include <numeric>

namespace figrender::spec {
namespace {

int whole_pixels(double length) {
    return static_cast<int>(std::ceil(length));
}

/// What lies between two places where a line may break.
struct Word {
    std::size_t end = 0;
    double left = 0;
    double right = 0; ///< Without the space after it.
};

std::vector<Word> words_of(const RichText& line, const std::vector<double>& before,
                           const std::string& language) {
    std::vector<std::size_t> ends = line_break_offsets(line.text, language);
    std::erase_if(ends,
                  [&](std::size_t end) { return line.emphasis[end].script != Script::normal; });
    ends.push_back(line.text.size());
    std::vector<Word> found;
    found.reserve(ends.size());
    for (const std::size_t end : ends)
        found.push_back({end, before[found.empty() ? 0 : found.back().end],
                         before[line.text[end - 1] == ' ' ? end - 1 : end]});
    return found;
}

/// The offset at which each line ends, if each takes all the words that fit.
std::vector<std::size_t> fill_lines(const std::vector<Word>& pieces, int measure) {
    std::vector<std::size_t> ends;
    double left = 0;
    for (const Word& word : pieces) {
        if (ends.empty() || word.right - left > measure) {
            ends.emplace_back();
            left = word.left;
        }
        ends.back() = word.end;
    }
    return ends;
}

/// Each line is drawn in the direction of its first letter, so one that wrapping has begun with a
/// letter of the other direction gets a mark in front.
RichText in_direction_of(const RichText& paragraph, RichText line) {
    const Direction wanted = first_direction(paragraph.text).value_or(Direction::left_to_right);
    if (line.text.empty() ||
        first_direction(line.text).value_or(Direction::left_to_right) == wanted)
        return line;
    const std::string mark = wanted == Direction::right_to_left ? "\u200F" : "\u200E";
    line.text.insert(0, mark);
    line.emphasis.insert(line.emphasis.begin(), mark.size(), Emphasis(line.emphasis.front()));
    return line;
}

} // namespace

void Paragraph::place(const Rect& room, Align align, Colour ink,
                      std::vector<TextLine>& text) const {
    int top = room.low[y_axis];
    for (const Line& line : lines) {
        const int height = size[y_axis] / static_cast<int>(lines.size());
        const int spare = room.size(x_axis) - line.width;
        const int indent = align == Align::left ? 0 : align == Align::right ? spare : spare / 2;
        if (!line.text.empty())
            text.push_back({line.text, font, ink, align,
                            Rect::at({room.low[x_axis] + indent, top}, {line.width, height}),
                            top + ascent, line.runs});
        top += height;
    }
}

void Paragraph::place_turned(const Rect& room, Colour ink, std::vector<TextLine>& text) const {
    std::vector<TextLine> level;
    place({{0, room.low[x_axis]}, {}}, Align::left, ink, level);
    for (TextLine& line : level) {
        const auto [low, high] = line.bounds;
        line.bounds = {{low[y_axis], room.high[y_axis] - high[x_axis]},
                       {high[y_axis], room.high[y_axis]}};
        line.is_turned = true;
        text.push_back(std::move(line));
    }
}

Ruler::Ruler(const FontSet& fonts, const Spec& spec, std::size_t language)
    : fonts_(fonts), language_(language) {
    std::string everything;
    for (const Text* text : all_texts(spec))
        everything += text->in(language).text;
    style_.families = spec.font;
    style_.language = canonical_language(spec.languages[language]);
    style_.fallback_forms = guess_han_forms(everything);
}

const Paragraph& Ruler::wrap(const Phrase& phrase, Font font, int measure) {
    if (measure != unlimited && unwrapped(phrase, font).size[x_axis] <= measure)
        measure = unlimited;
    const std::tuple key(phrase.text, phrase.has_markup, font, measure);
    const auto found = paragraphs_.find(key);
    return found != paragraphs_.end() ? found->second
                                      : paragraphs_[key] = make_paragraph(phrase, font, measure);
}

const Paragraph& Ruler::shrunk(const Phrase& phrase, Font font, Size room) {
    constexpr int smallest = 9;
    while (font.size > smallest && !wrap(phrase, font, room[x_axis]).fits(room))
        --font.size;
    const Paragraph& wrapped = wrap(phrase, font, room[x_axis]);
    return wrapped.fits(room) ? wrapped : unwrapped(phrase, font);
}

TextStyle Ruler::style_of(Font font, Emphasis emphasis) const {
    TextStyle style = style_;
    style.size = size_and_drop(font, emphasis.script).first;
    style.weight = emphasis.is_bold ? bold_weight : font.weight;
    style.italic = emphasis.is_italic;
    if (emphasis.is_code)
        style.families = code_family;
    return style;
}

const ShapedText& Ruler::shaped(const Run& run, Font font) {
    const auto [entry, is_new] = shaped_.try_emplace({font, run.emphasis, run.text});
    if (is_new)
        entry->second = shape(fonts_, run.text, style_of(font, run.emphasis));
    return entry->second;
}

Ruler::Measured Ruler::measure_line(const RichText& line, Font font) {
    Measured measured{line.runs(), std::vector<double>(line.text.size() + 1)};
    std::size_t offset = 0;
    double pen = 0;
    double script_start = 0;
    Script previous = Script::normal;
    for (Run& run : measured.runs) {
        // The two scripts of x_{i}^{2} stand one above the other.
        const Script script = run.emphasis.script;
        const bool is_stacked =
            script != previous && script != Script::normal && previous != Script::normal;
        const double start = is_stacked ? script_start : script == previous ? pen : measured.width;
        if (previous == Script::normal)
            script_start = start;
        run.nudge = start - pen;

        const ShapedText& glyphs = shaped(run, font);
        for (const Glyph& glyph : glyphs.glyphs)
            measured.before[offset + glyph.cluster + 1] += glyph.advance;
        measured.uncovered += glyphs.uncovered;
        pen = start + glyphs.width;
        measured.width = std::max(measured.width, pen);
        offset += run.text.size();
        previous = script;
    }
    std::partial_sum(measured.before.begin(), measured.before.end(), measured.before.begin());
    return measured;
}

std::vector<RichText> Ruler::break_line(const RichText& line, Font font, int measure) {
    const Measured whole = measure_line(line, font);
    if (line.text.empty() || whole.width <= measure)
        return {line};
    const std::vector<Word> pieces = words_of(line, whole.before, style_.language);
    int narrowest = 0;
    for (const Word& word : pieces)
        narrowest = std::max(narrowest, whole_pixels(word.right - word.left));
    measure = std::max(measure, narrowest);

    // The narrowest measure that takes no more lines evens them out.
    const std::size_t count = fill_lines(pieces, measure).size();
    measure = least_enough(narrowest, measure,
                           [&](int each) { return fill_lines(pieces, each).size() <= count; });
    std::vector<RichText> lines;
    std::size_t start = 0;
    for (const std::size_t end : fill_lines(pieces, measure)) {
        lines.push_back(in_direction_of(
            line, line.part(trim(std::string_view(line.text).substr(start, end - start)))));
        start = end;
    }
    return lines;
}

Paragraph Ruler::make_paragraph(const Phrase& phrase, Font font, int measure) {
    Paragraph paragraph{font};
    if (phrase.text.empty())
        return paragraph;
    const RichText rich = rich_text_of(phrase);
    for (const std::string_view written : split(rich.text, '\n')) {
        for (const RichText& line : break_line(rich.part(written), font, measure)) {
            Measured glyphs = measure_line(line, font);
            if (!glyphs.uncovered.empty())
                reject(phrase.position, "no font has " + code_point_name(glyphs.uncovered.front()),
                       "remove it, or put a font that has it in the project's fonts and name it "
                       "in `font`");
            if (line.emphasis == RichText::plain(line.text).emphasis)
                glyphs.runs.clear();
            paragraph.lines.push_back(
                {line.text, whole_pixels(glyphs.width), std::move(glyphs.runs)});
            paragraph.size[x_axis] = std::max(paragraph.size[x_axis], paragraph.lines.back().width);
        }
    }
    const LineMetrics metrics = line_metrics(fonts_, style_of(font, {}));
    const auto height = static_cast<int>(std::lround(metrics.height()));
    paragraph.size[y_axis] = height * static_cast<int>(paragraph.lines.size());
    // The metrics leave more room above the letters than below, so round toward the middle.
    paragraph.ascent = static_cast<int>(metrics.ascent);
    return paragraph;
}

} // namespace figrender::spec
