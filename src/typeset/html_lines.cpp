#include "typeset/html_lines.hpp"

#include "base/strings.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"

#include <cmath>
#include <utility>

namespace figrender::typeset::html {
namespace {

/// In whole pixels, as Chromium has them.
FaceMetrics pixel_metrics(const Face& face, double size) {
    const FaceMetrics exact = face.metrics(size);
    return {std::round(exact.ascent), std::round(exact.descent), exact.x_height,
            std::round(exact.line_gap)};
}

FaceMetrics pixel_metrics(const FontSet& fonts, const TextStyle& font) {
    return pixel_metrics(fonts.first_face(font), font.size);
}

/// Between ASCII characters Chromium breaks in fewer places than Unicode does: not after `/`, say.
bool chromium_breaks_at(std::string_view text, std::size_t offset) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    const char before = text[offset - 1];
    return !is_ascii(before) || !is_ascii(text[offset]) || before == ' ' || before == '-' ||
           before == '?';
}

Node span_of(const std::string& text, const TextLook& look, int line) {
    const TextStyle& font = look.style.font;
    Node span{"tspan",
              {{"font-family", font.families},
               {"font-size", format_number(font.size)},
               {"font-weight", std::to_string(font.weight)},
               {"font-style", font.italic ? "italic" : "normal"},
               {"fill", look.colour},
               {"opacity", format_number(look.opacity)},
               {"letter-spacing", format_number(look.style.letter_spacing)},
               {"word-spacing", format_number(look.style.word_spacing)},
               {"text-decoration", look.decoration},
               {"lang", font.language}},
              {svg::character_data(text)}};
    span.line = line;
    if (!look.is_visible)
        span.attributes["visibility"] = "hidden";
    if (!look.link.empty()) {
        span.name = "a";
        span.attributes["href"] = look.link;
    }
    return span;
}

/// How far `vertical-align` lowers a baseline in text of that size, by Chromium's arithmetic.
double lowering_of(std::string_view vertical_align, double size) {
    if (vertical_align == "sub")
        return size / 5 + 1;
    if (vertical_align == "super")
        return -(size / 3 + 1);
    return -svg::parse_length(vertical_align, size, size).value_or(0);
}

/// Moves a number in an attribute.
void shift(Node& node, const char* attribute, double by) {
    if (const auto value = parse_number(node.get(attribute)))
        node.attributes[attribute] = format_number(*value + by);
}

} // namespace

void Fragment::add(Fragment other, Point at) {
    for (Node& node : other.nodes) {
        shift(node, "x", at.x);
        shift(node, "y", at.y);
        nodes.push_back(std::move(node));
    }
    ink_width = std::max(ink_width, other.ink_width);
    if (other.first_baseline && !first_baseline)
        first_baseline = *other.first_baseline + at.y;
    if (other.last_baseline)
        last_baseline = *other.last_baseline + at.y;
}

Paragraph::Paragraph(const TextLook& look, const FontSet& fonts)
    : fonts_(fonts), levels_{level_for(look, 0)} {}

Paragraph::Level Paragraph::level_for(const TextLook& look, double shift) const {
    const double size = look.style.font.size;
    const FaceMetrics font = pixel_metrics(fonts_, look.style.font);
    const double height =
        look.line_factor ? *look.line_factor * size
                         : look.line_height.value_or(font.ascent + font.descent + font.line_gap);
    const double above = font.ascent + std::floor((height - font.ascent - font.descent) / 2);
    return {&look, shift, {above - shift, height - above + shift}};
}

void Paragraph::open(const Box& element) {
    const Level& parent = levels_.back();
    const double shift = lowering_of(element.vertical_align, parent.look->style.font.size);
    Level level = level_for(element.look, parent.shift + shift);
    level.reach.include(parent.reach);
    level.background = element.background.empty() ? parent.background : element.background;
    levels_.push_back(std::move(level));
    if (const double gap = element.margin[left] + element.inset(left); gap != 0)
        pieces_.push_back({Piece::Kind::gap, levels_.back(), "", gap});
}

void Paragraph::close(const Box& element) {
    if (const double gap = element.margin[right] + element.inset(right); gap != 0)
        pieces_.push_back({Piece::Kind::gap, levels_.back(), "", gap});
    levels_.pop_back();
}

void Paragraph::add_text(const Box& text) {
    const TextLook& look = text.look;
    const std::string_view all = text.node->text;
    for (std::size_t start = 0, end = 0; start < all.size(); start = end) {
        const bool is_space = is_ascii_space(all[start]);
        end = is_space ? start + 1 : std::min(all.find_first_of(ascii_space, start), all.size());
        if (all[start] == '\n' && look.keeps_newlines) {
            add_line_break();
        } else if (!is_space || look.keeps_spaces || !follows_space_) {
            if (!is_space && !look.style.unsupported.empty())
                throw InputError(look.style.unsupported.begin()->second);
            pieces_.push_back({is_space ? Piece::Kind::space : Piece::Kind::text, levels_.back(),
                               is_space ? " " : std::string(all.substr(start, end - start)), 0,
                               false, &text});
            follows_space_ = is_space && !look.keeps_spaces;
        }
    }
}

void Paragraph::add_line_break() {
    pieces_.push_back({Piece::Kind::line_break, levels_.back(), "\n"});
    follows_space_ = true;
}

void Paragraph::add_block(const Box& box, Fragment fragment) {
    const double width = fragment.width;
    pieces_.push_back(
        {Piece::Kind::block, levels_.back(), "\uFFFC", width, false, &box, std::move(fragment)});
    follows_space_ = false;
}

double Paragraph::width_of(std::string_view text, const TextLook& look) const {
    TextStyle font = look.style.font;
    font.ligatures &= look.style.letter_spacing == 0;
    const double letters =
        look.style.letter_spacing == 0 ? 0 : static_cast<double>(grapheme_ends(text).size());
    return shape(fonts_, text, font).width + letters * look.style.letter_spacing +
           static_cast<double>(std::ranges::count(text, ' ')) * look.style.word_spacing;
}

/// Cuts the pieces where a line may break, and measures them.
void Paragraph::find_breaks() {
    std::string all;
    for (const Piece& piece : pieces_)
        all += piece.text;
    auto breaks = line_break_offsets(all, levels_.front().look->style.font.language);
    std::erase_if(breaks, [&](std::size_t offset) { return !chromium_breaks_at(all, offset); });

    std::size_t start = 0;
    for (Piece& piece : std::exchange(pieces_, {})) {
        const std::size_t end = start + piece.text.size();
        const bool wraps = piece.level.look->wraps;
        const bool is_written = piece.kind == Piece::Kind::text || piece.kind == Piece::Kind::space;
        do {
            const auto next = std::ranges::upper_bound(breaks, start);
            const std::size_t cut = wraps && next != breaks.end() ? std::min(*next, end) : end;
            const bool may_break = wraps && cut > start && std::ranges::binary_search(breaks, cut);
            Piece& part = pieces_.emplace_back(Piece{piece.kind, piece.level,
                                                     all.substr(start, cut - start), piece.width,
                                                     may_break, piece.box, std::move(piece.block)});
            if (is_written) {
                // Measured after the piece before, so that their kerning counts.
                const Piece* const before = pieces_.size() > 1 ? &pieces_.end()[-2] : nullptr;
                const std::string lead = before && before->box == part.box ? before->text : "";
                part.width =
                    width_of(lead + part.text, *part.level.look) - width_of(lead, *part.level.look);
            }
            start = cut;
        } while (start < end);
    }
}

std::vector<Paragraph::Line> Paragraph::fill(double width, bool breaks_long_words) {
    constexpr double rounding = 0.02;
    std::vector<Line> lines(1);
    double used = 0;
    const auto start_line = [&] {
        lines.emplace_back();
        used = 0;
    };
    const auto make_room_for = [&](double needed) {
        if (used + needed > width + rounding && !lines.back().empty())
            start_line();
    };
    const auto put = [&](Piece piece) {
        used += piece.width;
        lines.back().push_back(std::move(piece));
    };
    for (auto next = pieces_.begin(); next != pieces_.end();) {
        // A word, and the spaces after it, which may hang over the edge.
        auto end = next;
        double word = 0;
        double with_spaces = 0;
        do {
            with_spaces += end->width;
            if (!end->may_hang())
                word = with_spaces;
            ++end;
        } while (end != pieces_.end() && !end[-1].ends_word());
        if (word > 0)
            make_room_for(word);
        for (; next != end; ++next) {
            if (word <= width || !breaks_long_words || next->kind != Piece::Kind::text ||
                !next->level.look->breaks_long_words || !next->level.look->wraps) {
                put(std::move(*next));
                continue;
            }
            for (std::size_t start = 0; const std::size_t stop : grapheme_ends(next->text)) {
                const std::string letter = next->text.substr(start, stop - start);
                const double letter_width = width_of(letter, *next->level.look);
                make_room_for(letter_width);
                put({Piece::Kind::text, next->level, letter, letter_width, false, next->box});
                start = stop;
            }
        }
        if (lines.back().back().kind == Piece::Kind::line_break)
            start_line();
    }
    pieces_.clear();
    return lines;
}

/// Without the spaces at its end, and with neighbours of one element joined.
Paragraph::Line Paragraph::tidied(Line line) const {
    for (auto piece = line.rbegin(); piece != line.rend() && piece->kind != Piece::Kind::text &&
                                     piece->kind != Piece::Kind::block;
         ++piece)
        if (piece->kind == Piece::Kind::space && !piece->level.look->keeps_last_spaces)
            piece->text.clear();
    Line joined;
    for (Piece& piece : line) {
        if (piece.kind == Piece::Kind::space && piece.text.empty())
            continue;
        piece.kind = piece.kind == Piece::Kind::space ? Piece::Kind::text : piece.kind;
        if (piece.kind == Piece::Kind::text && !joined.empty() && joined.back().box == piece.box)
            joined.back().text += piece.text;
        else
            joined.push_back(std::move(piece));
    }
    for (Piece& piece : joined)
        if (piece.kind == Piece::Kind::text)
            piece.width = width_of(piece.text, *piece.level.look);
    return joined;
}

Paragraph::Reach Paragraph::reach_of(const Piece& piece) const {
    const TextLook& look = *piece.level.look;
    Reach reach = piece.level.reach;
    if (piece.kind == Piece::Kind::block) {
        const double height = piece.block.height;
        const std::string& align = piece.box->vertical_align;
        const double above =
            align == "middle" ? (height + pixel_metrics(fonts_, look.style.font).x_height) / 2
            : align.ends_with("top")    ? reach.above
            : align.ends_with("bottom") ? height - reach.below
                                        : piece.block.last_baseline.value_or(height);
        return {above, height - above};
    }
    // With no line height, each font that is used has its say.
    if (piece.kind == Piece::Kind::text && !look.line_factor && !look.line_height) {
        for (const Glyph& glyph : shape(fonts_, piece.text, look.style.font).glyphs) {
            const FaceMetrics font = pixel_metrics(*glyph.face, look.style.font.size);
            reach.include({font.ascent - piece.level.shift, font.descent + piece.level.shift});
        }
    }
    return reach;
}

Fragment Paragraph::draw(Line line) const {
    Reach reach = levels_.front().reach;
    for (const Piece& piece : line) {
        reach.include(piece.level.reach);
        reach.include(reach_of(piece));
    }

    Fragment drawn{.height = reach.above + reach.below};
    std::vector<Node> texts;
    std::optional<double> shift; // Of the text that the next piece can continue.
    for (Piece& piece : line) {
        const TextLook& look = *piece.level.look;
        if (!piece.level.background.empty() && piece.width > 0) {
            const FaceMetrics font = pixel_metrics(fonts_, look.style.font);
            const Rect box{drawn.width, reach.above + piece.level.shift - font.ascent, piece.width,
                           font.ascent + font.descent};
            drawn.nodes.push_back(rect_element(box, {{"fill", piece.level.background}}));
        }
        if (piece.kind == Piece::Kind::text) {
            const int source_line = piece.box->node->line;
            if (!shift)
                texts.push_back({.name = "text",
                                 .attributes = {{"x", format_number(drawn.width)},
                                                {"y", format_number(reach.above)}},
                                 .line = source_line});
            Node& span = texts.back().children.emplace_back(span_of(piece.text, look, source_line));
            span.attributes["dy"] = format_number(piece.level.shift - shift.value_or(0));
        } else if (piece.kind == Piece::Kind::block) {
            const double top = reach.above - reach_of(piece).above;
            drawn.add(std::move(piece.block), {drawn.width, top});
        }
        shift = piece.kind == Piece::Kind::text ? std::optional(piece.level.shift) : std::nullopt;
        drawn.width += piece.width;
    }
    drawn.nodes.insert(drawn.nodes.end(), texts.begin(), texts.end());
    drawn.first_baseline = drawn.last_baseline = reach.above;
    drawn.ink_width = std::max(drawn.ink_width, drawn.width);
    return drawn;
}

Fragment Paragraph::take_lines(double width, bool aligns) {
    find_breaks();
    follows_space_ = true;
    const double share = aligns ? share_before(levels_.front().look->align) : 0;
    Fragment lines;
    for (Line& pieces : fill(width, aligns)) {
        pieces = tidied(std::move(pieces));
        if (pieces.empty())
            continue;
        Fragment line = draw(std::move(pieces));
        const Point at{share == 0 ? 0 : std::max(0.0, width - line.width) * share, lines.height};
        lines.width = std::max(lines.width, line.width);
        lines.height += line.height;
        lines.add(std::move(line), at);
    }
    return lines;
}

} // namespace figrender::typeset::html
