#include "producers/spec/ruler.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/spec/texts.hpp"
#include "text/breaks.hpp"

#include <climits>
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

std::vector<Word> words_of(const std::string& line, const ShapedText& shaped,
                           const std::string& language) {
    std::vector<double> before(line.size() + 1);
    for (const Glyph& glyph : shaped.glyphs)
        before[glyph.cluster + 1] += glyph.advance;
    std::partial_sum(before.begin(), before.end(), before.begin());

    std::vector<std::size_t> ends = line_break_offsets(line, language);
    ends.push_back(line.size());
    std::vector<Word> found;
    found.reserve(ends.size());
    for (const std::size_t end : ends)
        found.push_back({end, before[found.empty() ? 0 : found.back().end],
                         before[line[end - 1] == ' ' ? end - 1 : end]});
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
                            top + ascent});
        top += height;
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

const Paragraph& Ruler::wrap(const Text& text, Font font, int measure) {
    if (measure != INT_MAX && unwrapped(text, font).size[x_axis] <= measure)
        measure = INT_MAX;
    const Phrase& phrase = text.in(language_);
    const std::tuple key(&phrase, font, measure);
    const auto found = paragraphs_.find(key);
    return found != paragraphs_.end() ? found->second
                                      : paragraphs_[key] = make_paragraph(phrase, font, measure);
}

const Paragraph& Ruler::unwrapped(const Text& text, Font font) {
    return wrap(text, font, INT_MAX);
}

const TextStyle& Ruler::style_of(Font font) {
    style_.size = font.size;
    style_.weight = font.weight;
    return style_;
}

const ShapedText& Ruler::shaped(const std::string& line, Font font) {
    const auto [entry, is_new] = shaped_.try_emplace({font, line});
    if (is_new)
        entry->second = shape(fonts_, line, style_of(font));
    return entry->second;
}

std::vector<std::string> Ruler::break_line(const std::string& line, Font font, int measure) {
    if (line.empty() || shaped(line, font).width <= measure)
        return {line};
    const std::vector<Word> pieces = words_of(line, shaped(line, font), style_.language);
    int narrowest = 0;
    for (const Word& word : pieces)
        narrowest = std::max(narrowest, whole_pixels(word.right - word.left));
    measure = std::max(measure, narrowest);

    // The narrowest measure that takes no more lines evens them out.
    const std::size_t count = fill_lines(pieces, measure).size();
    while (narrowest < measure) {
        const int middle = std::midpoint(narrowest, measure);
        if (fill_lines(pieces, middle).size() <= count)
            measure = middle;
        else
            narrowest = middle + 1;
    }
    std::vector<std::string> lines;
    std::size_t start = 0;
    for (const std::size_t end : fill_lines(pieces, measure)) {
        lines.emplace_back(trim(std::string_view(line).substr(start, end - start)));
        start = end;
    }
    return lines;
}

Paragraph Ruler::make_paragraph(const Phrase& phrase, Font font, int measure) {
    Paragraph paragraph{font};
    if (phrase.text.empty())
        return paragraph;
    for (const std::string_view written : split(phrase.text, '\n')) {
        for (std::string& line : break_line(std::string(written), font, measure)) {
            const ShapedText& glyphs = shaped(line, font);
            if (!glyphs.uncovered.empty())
                reject(phrase.position, "no font has " + code_point_name(glyphs.uncovered.front()),
                       "remove it, or put a font that has it in the project's fonts and name it "
                       "in `font`");
            paragraph.lines.push_back({std::move(line), whole_pixels(glyphs.width)});
            paragraph.size[x_axis] = std::max(paragraph.size[x_axis], paragraph.lines.back().width);
        }
    }
    const LineMetrics metrics = line_metrics(fonts_, style_of(font));
    const auto height = static_cast<int>(std::lround(metrics.height()));
    paragraph.size[y_axis] = height * static_cast<int>(paragraph.lines.size());
    // The metrics leave more room above the letters than below, so round toward the middle.
    paragraph.ascent = static_cast<int>(metrics.ascent);
    return paragraph;
}

} // namespace figrender::spec
