#pragma once

#include "producers/spec/scene.hpp"
#include "producers/spec/spec.hpp"
#include "text/shaper.hpp"

#include <map>

namespace figrender::spec {

/// A text broken into lines, but not yet placed.
struct Paragraph {
    struct Line {
        std::string text;
        int width = 0;
    };

    Font font;
    std::vector<Line> lines;
    Size size{};
    int ascent = 0;

    /// Appends the lines to `text`, from the top of `room` down.
    void place(const Rect& room, Align align, Colour ink, std::vector<TextLine>& text) const;
};

/// Measures and wraps a spec's texts in one of its languages, and shapes nothing twice.
class Ruler {
public:
    Ruler(const FontSet& fonts, const Spec& spec, std::size_t language);

    /// Lines of about equal length, no wider than `measure` unless one word is. Throws InputError
    /// for a character that no font has.
    const Paragraph& wrap(const Text& text, Font font, int measure);

    /// With only the line breaks that the author wrote.
    const Paragraph& unwrapped(const Text& text, Font font);

private:
    const TextStyle& style_of(Font font);
    const ShapedText& shaped(const std::string& line, Font font);
    std::vector<std::string> break_line(const std::string& line, Font font, int measure);
    Paragraph make_paragraph(const Phrase& phrase, Font font, int measure);

    const FontSet& fonts_;
    std::size_t language_;
    TextStyle style_;
    std::map<std::pair<Font, std::string>, ShapedText> shaped_;
    std::map<std::tuple<const Phrase*, Font, int>, Paragraph> paragraphs_;
};

} // namespace figrender::spec
