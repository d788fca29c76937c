#pragma once

#include "producers/spec/layout/typesetting.hpp"
#include "text/shaper.hpp"

#include <map>

namespace figrender::spec {

/// A text broken into lines, but not yet placed.
struct Paragraph {
    struct Line {
        std::vector<TextLine> pieces; ///< From 0, 0.
        Size size{};
    };

    Font font;
    std::vector<Line> lines;
    Size size{};

    /// Appends the lines to `text`, from the top of `room` down.
    void place(const Rect& room, Align align, Colour ink, std::vector<TextLine>& text) const;

    /// So that they read upward from the foot of `room`.
    void place_turned(const Rect& room, Colour ink, std::vector<TextLine>& text) const;

    bool fits(Size room) const {
        return size[x_axis] <= room[x_axis] && size[y_axis] <= room[y_axis];
    }
};

/// Measures and wraps a spec's texts in one of its languages, and shapes nothing twice.
class Ruler {
public:
    Ruler(Typesetting& typesetting, const Spec& spec, std::size_t language);

    std::size_t language() const { return language_; }

    /// Lines of about equal length, no wider than `measure` unless one word is. Throws InputError
    /// for a character that no font has.
    const Paragraph& wrap(const Phrase& phrase, Font font, int measure);
    const Paragraph& wrap(const Text& text, Font font, int measure) {
        return wrap(text.in(language_), font, measure);
    }

    /// With only the line breaks that the author wrote.
    template <typename TextOrPhrase>
    const Paragraph& unwrapped(const TextOrPhrase& text, Font font) {
        return wrap(text, font, unlimited);
    }

    /// What it says, without markup or the formulas that only define commands.
    std::string words_of(const Text& text) const { return drawn_part_of(text.in(language_)).text; }

    /// In the largest type up to `font` in which it fits, or else the smallest that can be read.
    const Paragraph& shrunk(const Phrase& phrase, Font font, Size room);

private:
    struct Measured {
        std::vector<Run> runs;
        std::vector<double> before; ///< The width before each byte.
        double width = 0;
        std::u32string uncovered;
    };

    RichText drawn_part_of(const Phrase& phrase) const;
    TextStyle style_of(Font font, const Emphasis& emphasis) const;
    const ShapedText& shaped(const Run& run, Font font);
    Measured measure_line(const RichText& line, Font font);
    std::vector<RichText> break_line(const RichText& line, Font font, int measure);
    Rect plain_line(Font font) const;
    TextLine set_piece(const RichText& piece, Font font, Position position);
    Paragraph::Line set_line(const RichText& line, Font font, Position position);
    Paragraph make_paragraph(const Phrase& phrase, Font font, int measure);

    const FontSet& fonts_;
    const Formulas& formulas_;
    std::size_t language_;
    TextStyle style_;
    std::map<std::tuple<Font, Emphasis, std::string>, ShapedText> shaped_;
    std::map<std::tuple<std::string, bool, Font, int>, Paragraph> paragraphs_;
};

} // namespace figrender::spec
