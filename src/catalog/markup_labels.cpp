// Labels in SVG and in HTML. They are found in the text and not in a tree, so that a translated
// source keeps every other byte and its line numbers.

#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace figrender::catalog {
namespace {

/// A tag, or the text between two.
struct Piece {
    enum class Kind { text, opening, closing, empty_element, other };

    Kind kind = Kind::text;
    std::string_view written;
    std::string name; ///< In lower case and without a prefix.

    bool is_blank() const { return kind == Kind::text && trim(written).empty(); }
    bool is_words() const { return kind == Kind::text && !is_blank(); }
};

std::vector<Piece> pieces_of(std::string_view markup) {
    static const Pattern piece(
        R"re((?s)(<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[!?][^>]*+>)|<(/?)(?:[-\w]++:)?([A-Za-z][-\w]*+)(?:"[^"]*+"|'[^']*+'|[^<>"']++)*+>|<?[^<]++|<)re");
    std::vector<Piece> pieces;
    for (std::size_t at = 0; const Match match = piece.find(markup.substr(at));) {
        Piece::Kind kind = match[1].empty() ? Piece::Kind::text : Piece::Kind::other;
        if (!match[2].empty())
            kind = Piece::Kind::closing;
        else if (!match[3].empty())
            kind = match[0].ends_with("/>") ? Piece::Kind::empty_element : Piece::Kind::opening;
        pieces.push_back({kind, match[0], to_lower(match[3])});
        at = end_in(markup, match[0]);
    }
    return pieces;
}

bool is_inline(const Piece& piece) {
    return piece.kind == Piece::Kind::text ||
           is_one_of(piece.name, {"a", "b", "br", "code", "em", "font", "i", "o", "s", "span",
                                  "strong", "sub", "sup", "tspan", "u"});
}

/// A `<tspan>` with a place of its own is a line.
bool starts_line(const Piece& piece) {
    static const Pattern position(R"(\s(?:x|y)\s*=)");
    return piece.name == "tspan" && position.find(piece.written);
}

/// For each opening or closing tag, the index of the other; its own index if there is none.
std::vector<std::size_t> partners_in(std::span<const Piece> pieces) {
    std::vector<std::size_t> partners(pieces.size());
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        partners[i] = i;
        if (pieces[i].kind == Piece::Kind::opening) {
            open.push_back(i);
        } else if (pieces[i].kind == Piece::Kind::closing && !open.empty() &&
                   pieces[open.back()].name == pieces[i].name) {
            partners[i] = open.back();
            partners[open.back()] = i;
            open.pop_back();
        }
    }
    return partners;
}

bool lacks_partner(std::span<const Piece> pieces, const std::vector<std::size_t>& partners,
                   std::size_t i) {
    return partners[i] == i &&
           (pieces[i].kind == Piece::Kind::opening || pieces[i].kind == Piece::Kind::closing);
}

/// Leaves entities as they are.
std::string escape_text(std::string_view text) {
    static const Pattern entity(R"(^&(?:#\d+|#x\p{XDigit}+|amp|lt|gt|quot|apos|nbsp);)");
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i)
        escaped +=
            text[i] == '&' && entity.find(text.substr(i)) ? "&" : escape_markup(text.substr(i, 1));
    return replace_all(escaped, "&nbsp;", "&#160;");
}

/// A translation may use the tags of its original, and in HTML the plainest ones. Others are text.
std::string escape_line(std::string_view line, std::string_view original, bool is_html) {
    static const Pattern plain_tag("^(?:</?(?:[biu]|su[bp])>|<br/>)$");
    std::vector<Piece> pieces = pieces_of(line);
    for (Piece& piece : pieces)
        if (piece.kind == Piece::Kind::other ||
            !(contains(original, piece.written) || (is_html && plain_tag.find(piece.written))))
            piece.kind = Piece::Kind::text;
    const auto partners = partners_in(pieces);
    std::string escaped;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (lacks_partner(pieces, partners, i))
            throw InputError(
                {}, fmt::format("{} has no partner in this translation", pieces[i].written),
                "close each tag that it opens, and write &lt; for a < that is text");
        escaped += pieces[i].kind == Piece::Kind::text ? escape_text(pieces[i].written)
                                                       : std::string(pieces[i].written);
    }
    return escaped;
}

/// Line ends in markup only indent it.
std::string on_one_line(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : words(text, "\n"))
        lines.emplace_back(trim(line));
    return join(lines, " ");
}

class MarkupLabels {
public:
    MarkupLabels(std::string_view markup, std::size_t offset, Markup dialect)
        : markup_(markup), offset_(offset), is_html_(dialect == Markup::graphviz) {}

    Labels read() {
        const std::vector<Piece> pieces = pieces_of(markup_);
        std::size_t start = 0;
        for (std::size_t i = 0; i <= pieces.size(); ++i) {
            if (i < pieces.size() && is_inline(pieces[i]) && !starts_line(pieces[i]))
                continue;
            if (is_html_ || !element_.empty())
                read_run(std::span(pieces).subspan(start, i - start));
            if (i < pieces.size() && !is_inline(pieces[i]))
                pass(pieces[i]);
            start = i + 1;
        }
        add_label();
        return std::move(labels_);
    }

private:
    /// Any tag that is not inline ends a label.
    void pass(const Piece& tag) {
        add_label();
        const bool opens = tag.kind == Piece::Kind::opening;
        if (tag.name == "foreignobject") {
            is_html_ = opens;
            is_fallback_ = in_switch_;
        } else if (tag.name == "switch") {
            in_switch_ = opens;
            is_fallback_ = false;
        } else if (is_one_of(tag.name, {"text", "title", "desc"})) {
            element_ = opens && !is_fallback_ ? tag.name : "";
        } else if (tag.name == "style") {
            in_style_ = opens;
        }
    }

    /// Splits a run of inline pieces at the tags that are not closed in it.
    void read_run(std::span<const Piece> run) {
        const auto partners = partners_in(run);
        std::size_t start = 0;
        for (std::size_t i = 0; i <= run.size() && !in_style_; ++i) {
            if (i == run.size() || lacks_partner(run, partners, i)) {
                read_line(run.subspan(start, i - start));
                start = i + 1;
            }
        }
    }

    /// The tags around a whole line are not part of it.
    void read_line(std::span<const Piece> line) {
        const auto is_padding = [](const Piece& piece) {
            return piece.is_blank() || piece.kind == Piece::Kind::empty_element;
        };
        if (std::ranges::none_of(line, &Piece::is_words))
            return;
        if (is_padding(line.front()))
            return read_line(line.subspan(1));
        if (is_padding(line.back()))
            return read_line(line.first(line.size() - 1));
        if (line.size() > 1 && partners_in(line).front() == line.size() - 1)
            return read_line(line.subspan(1, line.size() - 2));
        const std::size_t start = start_in(markup_, line.front().written);
        lines_.push_back(trim(markup_.substr(start, end_in(markup_, line.back().written) - start)));
        if (is_html_)
            add_label();
    }

    /// The lines of one `<text>` are one label, and keep the markup between them.
    void add_label() {
        static const Pattern words(R"(<[^<>]*>|&[a-z]+;|(\p{L}|&#))");
        if (lines_.empty())
            return;
        std::vector<std::string> texts;
        std::vector<std::string> joints;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            texts.push_back(on_one_line(lines_[i]));
            const std::size_t end = end_in(markup_, lines_[i]);
            joints.emplace_back(i + 1 < lines_.size()
                                    ? markup_.substr(end, start_in(markup_, lines_[i + 1]) - end)
                                    : "");
        }
        const std::string text = join(texts, "\n");
        const std::size_t start = start_in(markup_, lines_.front());
        const bool has_words = std::ranges::any_of(
            words.find_all(text), [](const Match& match) { return !match[1].empty(); });
        labels_.push_back(
            {.offset = offset_ + start,
             .size = end_in(markup_, lines_.back()) - start,
             .text = text,
             .context = is_html_ ? "text" : element_,
             .is_optional = !has_words || (!is_html_ && element_ != "text"),
             .write = [text, joints, is_html = is_html_](std::string_view translation) {
                 return is_html ? escape_line(replace_all(translation, "\n", "<br/>"), text, true)
                                : fill_lines(translation, text, joints);
             }});
        lines_.clear();
    }

    static std::string fill_lines(std::string_view translation, const std::string& original,
                                  const std::vector<std::string>& joints) {
        const auto lines = split(translation, '\n');
        if (lines.size() > joints.size())
            throw InputError({},
                             fmt::format("this translation has {}, but the drawing has room for {}",
                                         count_of(lines.size(), "line"), joints.size()),
                             "SVG places each line by hand; use fewer lines, or draw a twin");
        std::string text;
        for (std::size_t i = 0; i < joints.size(); ++i)
            text += (i < lines.size() ? escape_line(lines[i], original, false) : "") + joints[i];
        return text;
    }

    std::string_view markup_;
    std::size_t offset_;
    bool is_html_;
    std::string element_; ///< The `text`, `title` or `desc` that is open.
    bool in_style_ = false;
    bool in_switch_ = false;
    bool is_fallback_ = false; ///< For an HTML label, and so never drawn.
    std::vector<std::string_view> lines_;
    Labels labels_;
};

} // namespace

Labels markup_labels(std::string_view markup, std::size_t offset, Markup dialect) {
    return MarkupLabels(markup, offset, dialect).read();
}

Labels svg_labels(std::string_view source) {
    return in_order(markup_labels(source, 0, Markup::svg));
}

} // namespace figrender::catalog
