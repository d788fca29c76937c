#include "producers/plantuml/text_answers.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/breaks.hpp"
#include "text/face.hpp"
#include "typeset/glyph_table.hpp"

namespace figrender::plantuml {
namespace {

std::string exact(double value) {
    return format_number(value, 6);
}

/// Offsets in UTF-16 units, as Java counts. Between two characters that are not CJK only a space
/// breaks, as in PlantUML, so that `src/op.py` and `re-entry` stay whole in either language.
Message break_offsets(const std::string& text, const std::string& language) {
    if (!has_cjk(text) && !has_unspaced_script(text))
        return {"stock"};
    Message answer{"ok"};
    std::size_t previous = 0;
    std::size_t units = 0;
    for (const std::size_t offset : line_break_offsets(text, language)) {
        const std::string_view piece = std::string_view(text).substr(previous, offset - previous);
        std::size_t next = previous = offset;
        const char32_t before = to_code_points(piece).back();
        const char32_t after = next_code_point(text, next);
        units += to_utf16(piece).size();
        if (before >= 0x80 || after >= 0x80 || is_ascii_space(static_cast<char>(before)))
            answer.push_back(std::to_string(units));
    }
    return answer;
}

Message ink_centre(const ShapedText& shaped, double size) {
    const GlyphBox ink = shaped.glyphs.empty()
                             ? GlyphBox()
                             : shaped.glyphs.front().face->box(shaped.glyphs.front().id);
    return {"ok", exact((ink.left + ink.width / 2) * size),
            exact((ink.top + ink.height / 2) * size)};
}

/// Of a character in one of the fonts that formulas are set in.
std::string outline_of(const std::string& font_file, int character) {
    const Face face({}, Face::Origin::project, std::make_shared<const std::string>(font_file));
    return typeset::compact_path(
        face.outline(face.glyph_of(static_cast<char32_t>(character)), false));
}

} // namespace

std::optional<Message> answer_about_text(const Message& question, const FontSet& fonts,
                                         const std::string& language) {
    const std::string& kind = question.front();
    if (kind == "breaks")
        return break_offsets(field(question, 1), language);
    if (kind == "outline")
        return Message{
            "ok", outline_of(field(question, 1), parse_integer(field(question, 2)).value_or(0))};
    if (!is_one_of(kind, {"metrics", "measure", "centre"}))
        return std::nullopt;

    const TextStyle style{.families = field(question, 1),
                          .size = parse_number(field(question, 2)).value_or(0),
                          .weight = parse_integer(field(question, 3)).value_or(400),
                          .italic = field(question, 4) == "true",
                          .language = language,
                          .monospace_grid = true};
    if (kind == "metrics") {
        const LineMetrics line = line_metrics(fonts, style);
        return Message{"ok", exact(line.height()), exact(line.descent)};
    }
    if (kind == "centre")
        return ink_centre(shape(fonts, field(question, 5), style), style.size);
    Message answer{"ok", ""}; // The characters that no font has, then each width.
    for (std::size_t i = 5; i < question.size(); ++i) {
        const ShapedText shaped = shape(fonts, question[i], style);
        answer[1] += to_utf8(shaped.uncovered);
        answer.push_back(exact(shaped.width));
    }
    return answer;
}

} // namespace figrender::plantuml
