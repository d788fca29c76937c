#include "producers/spec/layout/ruler.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/formulas.hpp"
#include "producers/spec/reading/texts.hpp"
#include "text/breaks.hpp"
#include "text/direction.hpp"

#include <cmath>
#include <numeric>

namespace figrender::spec {
namespace {

constexpr int formula_margin = 2;

int whole_pixels(double length) {
    return static_cast<int>(std::ceil(length));
}

/// What lies between two places where a line may break.
struct Word {
    std::size_t end = 0;
    double left = 0;
    double right = 0; ///< Without the space after it.
};

std::vector<Word> words_in_line(const RichText& line, const std::vector<double>& before,
                                const std::string& language) {
    std::vector<std::size_t> ends = line_break_offsets(line.text, language);
    std::erase_if(ends, [&](std::size_t end) {
        const Emphasis& next = line.emphasis[end];
        return !next.scripts.empty() || (next.formula > 0 && next == line.emphasis[end - 1]);
    });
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
    Emphasis emphasis = line.emphasis.front();
    emphasis.formula = 0;
    line.emphasis.insert(line.emphasis.begin(), mark.size(), emphasis);
    return line;
}

/// Moves along a line. The two scripts of x_{i}^{2} stand one above the other, at any depth.
class Pen {
public:
    double position() const { return position_; }
    double furthest() const { return levels_.front().furthest; }

    /// Goes to where a run in these scripts starts.
    void enter(const std::string& scripts) {
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(scripts, scripts_).in1 -
                                                     scripts.begin());
        if (shared < scripts_.size())
            position_ =
                shared < scripts.size() ? levels_[shared + 1].start : levels_[shared].furthest;
        levels_.resize(shared + 1);
        levels_.resize(scripts.size() + 1, {position_, position_});
        scripts_ = scripts;
    }

    void advance(double width) {
        position_ += width;
        for (Level& level : levels_)
            level.furthest = std::max(level.furthest, position_);
    }

private:
    struct Level {
        double start = 0;
        double furthest = 0;
    };

    std::string scripts_;
    std::vector<Level> levels_{{}}; ///< The line itself, and each script that is open.
    double position_ = 0;
};

} // namespace

void Paragraph::place(const Rect& room, Align align, Colour ink,
                      std::vector<TextLine>& text) const {
    int top = room.low[y_axis];
    for (const Line& line : lines) {
        const int spare = room.size(x_axis) - line.size[x_axis];
        const int indent = align == Align::left ? 0 : align == Align::right ? spare : spare / 2;
        for (TextLine piece : line.pieces) {
            piece.ink = ink;
            piece.align = line.pieces.size() == 1 ? align : Align::left;
            piece.move({room.low[x_axis] + indent, top});
            text.push_back(std::move(piece));
        }
        top += line.size[y_axis];
    }
}

void Paragraph::place_turned(const Rect& room, Colour ink, std::vector<TextLine>& text) const {
    std::vector<TextLine> level;
    place({{0, room.low[x_axis]}, {}}, Align::left, ink, level);
    for (TextLine& line : level) {
        const auto [low, high] = line.bounds;
        line.bounds = {{low[y_axis], room.high[y_axis] - high[x_axis]},
                       {high[y_axis], room.high[y_axis] - low[x_axis]}};
        line.is_turned = true;
        text.push_back(std::move(line));
    }
}

Ruler::Ruler(Typesetting& typesetting, const Spec& spec, std::size_t language)
    : fonts_(typesetting.fonts()), formulas_(typesetting.formulas_of(spec, language)),
      language_(language) {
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

RichText Ruler::drawn_part_of(const Phrase& phrase) const {
    RichText drawn;
    for (const RichText& part : rich_text_of(phrase).split_at_formulas()) {
        if (part.emphasis.front().formula == 0 ||
            !formulas_.at(part.text)->picture.children.empty() ||
            formulas_.at(part.text)->width != 0) {
            drawn.text += part.text;
            append(drawn.emphasis, part.emphasis);
        }
    }
    return drawn;
}

TextStyle Ruler::style_of(Font font, const Emphasis& emphasis) const {
    TextStyle style = style_;
    style.size = size_and_drop(font, emphasis.scripts).first;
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
    Pen pen;
    for (Run& run : measured.runs) {
        const double last_end = pen.position();
        pen.enter(run.emphasis.scripts);
        run.nudge = pen.position() - last_end;
        if (run.emphasis.formula > 0) {
            const double em = size_and_drop(font, run.emphasis.scripts).first * formula_scale;
            measured.before[offset + 1] = std::max(0.0, formulas_.at(run.text)->width * em);
            pen.advance(measured.before[offset + 1]);
        } else {
            const ShapedText& glyphs = shaped(run, font);
            for (const Glyph& glyph : glyphs.glyphs)
                measured.before[offset + glyph.cluster + 1] += glyph.advance;
            measured.uncovered += glyphs.uncovered;
            pen.advance(glyphs.width);
        }
        offset += run.text.size();
    }
    measured.width = pen.furthest();
    std::partial_sum(measured.before.begin(), measured.before.end(), measured.before.begin());
    return measured;
}

std::vector<RichText> Ruler::break_line(const RichText& line, Font font, int measure) {
    const Measured whole = measure_line(line, font);
    if (line.text.empty() || whole.width <= measure)
        return {line};
    const std::vector<Word> pieces = words_in_line(line, whole.before, style_.language);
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

/// One formula, or text with none, with 0, 0 on the left end of the line's baseline.
TextLine Ruler::set_piece(const RichText& piece, Font font, Position position) {
    Measured measured = measure_line(piece, font);
    if (!measured.uncovered.empty())
        reject(position, "no font has " + code_point_name(measured.uncovered.front()),
               "remove it, or put a font that has it in the project's fonts and name it in `font`");
    TextLine set{
        .text = piece.text, .font = font, .bounds = {{}, {whole_pixels(measured.width), 0}}};
    int& top = set.bounds.low[y_axis];
    int& bottom = set.bounds.high[y_axis];
    if (const Emphasis& emphasis = piece.emphasis.front(); emphasis.formula > 0) {
        std::tie(set.font.size, set.baseline) = size_and_drop(font, emphasis.scripts);
        set.formula = formulas_.at(piece.text);
        const double em = set.font.size * formula_scale;
        top = set.baseline - whole_pixels(set.formula->ascent * em) - formula_margin;
        bottom = set.baseline + whole_pixels(set.formula->descent * em) + formula_margin;
        return set;
    }
    // A line has room for one script. It grows by as much as others go beyond that one.
    const Rect plain = plain_line(font);
    for (const Run& run : measured.runs) {
        const std::string& scripts = run.emphasis.scripts;
        const int drop = size_and_drop(font, scripts).second;
        top =
            std::min(top, plain.low[y_axis] + std::min(drop - size_and_drop(font, "^").second, 0));
        bottom = std::max(bottom,
                          plain.high[y_axis] + std::max(drop - size_and_drop(font, "_").second, 0));
    }
    if (piece.emphasis != RichText::plain(piece.text).emphasis)
        set.runs = std::move(measured.runs);
    return set;
}

/// With no width, round its baseline.
Rect Ruler::plain_line(Font font) const {
    const LineMetrics metrics = line_metrics(fonts_, style_of(font, {}));
    // The metrics leave more room above the letters than below, so round toward the middle.
    return Rect::at({0, -static_cast<int>(metrics.ascent)},
                    {0, static_cast<int>(std::lround(metrics.height()))});
}

Paragraph::Line Ruler::set_line(const RichText& line, Font font, Position position) {
    Paragraph::Line set;
    Rect bounds = plain_line(font);
    const std::vector<RichText> parts = line.split_at_formulas();
    // A space at the end of a <text> would be dropped, so one beside a formula is only skipped.
    const auto skip_space = [&] { bounds.high[x_axis] += whole_pixels(shaped({" "}, font).width); };
    for (const RichText& part : parts) {
        const std::string_view words = parts.size() > 1 ? trim(part.text) : part.text;
        if (!part.text.starts_with(words))
            skip_space();
        if (!words.empty()) {
            TextLine& piece = set.pieces.emplace_back(set_piece(part.part(words), font, position));
            piece.move({bounds.high[x_axis], 0});
            bounds = bounds.joined(piece.bounds);
        }
        if (words.empty() || !part.text.ends_with(words))
            skip_space();
    }
    const bool is_mirrored = first_direction(line.text) == Direction::right_to_left;
    for (TextLine& piece : set.pieces) {
        const auto [low, high] = piece.bounds;
        piece.move({is_mirrored ? bounds.high[x_axis] - high[x_axis] - low[x_axis] : 0,
                    -bounds.low[y_axis]});
    }
    set.size = {bounds.size(x_axis), bounds.size(y_axis)};
    return set;
}

Paragraph Ruler::make_paragraph(const Phrase& phrase, Font font, int measure) {
    Paragraph paragraph{font};
    const RichText rich = drawn_part_of(phrase);
    if (rich.text.empty())
        return paragraph;
    for (const std::string_view written : split(rich.text, '\n')) {
        for (const RichText& line : break_line(rich.part(written), font, measure)) {
            const Size size =
                paragraph.lines.emplace_back(set_line(line, font, phrase.position)).size;
            paragraph.size = {std::max(paragraph.size[x_axis], size[x_axis]),
                              paragraph.size[y_axis] + size[y_axis]};
        }
    }
    return paragraph;
}

} // namespace figrender::spec
