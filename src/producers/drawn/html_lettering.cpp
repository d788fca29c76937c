// The passages of an HTML label. Paragraphs that follow one another and look alike are one.

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"
#include "producers/drawn/passage.hpp"
#include "typeset/html_style.hpp"

#include <algorithm>
#include <span>

namespace figrender::drawn {
namespace {

using typeset::html::Box;
using typeset::html::Display;

/// Text that lies between two blocks.
struct Paragraph {
    std::vector<std::size_t> path; ///< To its parent, child by child from the `<foreignObject>`.
    std::size_t first = 0;         ///< Among that parent's children.
    std::size_t last = 0;
    Spans spans;
    Wrappers wrappers; ///< Around all of its text.
    svg::Attributes appearance;
    bool stands_alone = false; ///< As an item of a list or a cell of a row does.

    /// Those before and after its text only make space, and a translation keeps them.
    std::size_t breaks_before = 0;
    std::size_t breaks_after = 0;

    std::size_t start = std::string_view::npos; ///< Of its character data in the source.
    std::size_t end = 0;

    bool is_blank() const { return start == std::string_view::npos; }

    void put(std::vector<Node> nodes, Node& label) const {
        Node* parent = &label;
        for (const std::size_t index : path)
            parent = &parent->children[index];
        // Other paragraphs keep their places among the children.
        for (std::size_t i = first; i <= last; ++i)
            parent->children[i] = {};
        if (nodes.empty())
            return;
        nodes.insert(nodes.begin(), breaks_before, line_break());
        nodes.insert(nodes.end(), breaks_after, line_break());
        parent->children[first] = wrapped_in(wrappers, std::move(nodes));
    }

    static Node line_break() { return {std::string(svg::html_prefix) + "br"}; }
};

svg::Attributes appearance_of(const Box& box, svg::Attributes outer) {
    const TextStyle& font = box.look.style.font;
    outer["font"] = join({format_number(font.size, 1), font.weight >= 600 ? "bold" : "",
                          font.italic ? "italic" : "", family_kind(font.families),
                          colour_key(box.look.colour), box.look.decoration, box.look.link},
                         " ");
    if (box.vertical_align != "baseline")
        outer["vertical-align"] = box.vertical_align;
    if (!box.background.empty())
        outer["background"] = colour_key(box.background);
    return outer;
}

bool stays_in_paragraph(const Box& box) {
    return box.display == Display::inline_text &&
           std::ranges::all_of(box.children, stays_in_paragraph);
}

bool has_boxes_side_by_side(const Box& parent) {
    const bool is_row =
        (parent.display == Display::flex || parent.display == Display::inline_flex) &&
        !parent.is_column;
    const auto has_text = [](const Box& child) { return !trim(svg::text_of(*child.node)).empty(); };
    return (is_row ||
            std::ranges::count(parent.children, Display::inline_block, &Box::display) > 0) &&
           std::ranges::count_if(parent.children, has_text) > 1;
}

std::size_t index_in(const Box& parent, const Box& child) {
    return static_cast<std::size_t>(child.node - parent.node->children.data());
}

class ParagraphReader {
public:
    explicit ParagraphReader(std::string_view source) : source_(source) {}

    void read(const Box& parent, const svg::Attributes& outer, bool are_apart) {
        const svg::Attributes appearance = appearance_of(parent, outer);
        are_apart |= parent.display == Display::list_item || has_boxes_side_by_side(parent);
        const std::vector<Box>& children = parent.children;
        for (auto next = children.begin(); next != children.end();) {
            const auto block = std::find_if_not(next, children.end(), stays_in_paragraph);
            if (block != next)
                add(parent, {next, block}, appearance, are_apart);
            if (block == children.end())
                break;
            path_.push_back(index_in(parent, *block));
            read(*block, appearance, are_apart);
            path_.pop_back();
            next = block + 1;
        }
    }

    std::vector<Paragraph> paragraphs;
    Markup markup = Markup::of_html();

private:
    void add(const Box& parent, std::span<const Box> boxes, const svg::Attributes& appearance,
             bool are_apart) {
        Paragraph paragraph{.path = path_,
                            .first = index_in(parent, boxes.front()),
                            .last = index_in(parent, boxes.back()),
                            .stands_alone = are_apart};
        const Wrapper outer{.element = {std::string(svg::html_prefix) + "span"},
                            .appearance = appearance};
        for (const Box& box : boxes)
            add_spans(box, {outer}, paragraph);
        if (!paragraph.is_blank()) {
            paragraph.wrappers = take_shared_wrappers(paragraph.spans);
            paragraph.appearance = paragraph.wrappers.back().appearance;
            paragraph.appearance["text-align"] = format_number(share_before(parent.look.align));
        }
        // An empty line parts two passages.
        if (!paragraph.is_blank() || paragraph.breaks_before > 0)
            paragraphs.push_back(std::move(paragraph));
    }

    void add_spans(const Box& box, Wrappers wrappers, Paragraph& paragraph) {
        if (box.is_text())
            return add_text(box, std::move(wrappers), paragraph);
        Wrapper wrapper = wrapper_for(*box.node, source_);
        markup.allow(wrapper);
        if (box.node->local_name() == "br") {
            ++(paragraph.is_blank() ? paragraph.breaks_before : paragraph.breaks_after);
            if (!paragraph.is_blank())
                paragraph.spans.push_back({"\n", std::move(wrappers)});
            return;
        }
        wrapper.appearance = appearance_of(box, wrappers.back().appearance);
        wrapper.is_idle = wrapper.appearance == wrappers.back().appearance;
        wrappers.push_back(std::move(wrapper));
        for (const Box& child : box.children)
            add_spans(child, wrappers, paragraph);
    }

    static void add_text(const Box& box, Wrappers wrappers, Paragraph& paragraph) {
        const Node& data = *box.node;
        if (!trim(data.text).empty()) {
            paragraph.start = std::min(paragraph.start, data.extent.start);
            paragraph.end = data.extent.end;
            paragraph.breaks_after = 0;
        }
        if (!paragraph.is_blank())
            paragraph.spans.push_back(
                {box.look.keeps_newlines ? data.text : with_line_ends_as_spaces(data.text),
                 std::move(wrappers)});
    }

    std::string_view source_;
    std::vector<std::size_t> path_;
};

/// Its lines, if no tag runs from one to the next.
std::vector<std::vector<Node>> html_lines(std::vector<Node> nodes) {
    std::vector<std::vector<Node>> lines(1);
    for (Node& node : nodes)
        if (node.local_name() == "br")
            lines.emplace_back();
        else
            lines.back().push_back(std::move(node));
    return lines;
}

/// A line for each paragraph if there are as many, and else all in the first.
void put_lines(const std::vector<Paragraph>& paragraphs, std::vector<std::vector<Node>> lines,
               Node& label) {
    if (lines.size() != paragraphs.size()) {
        for (std::size_t i = 1; i < lines.size(); ++i) {
            lines.front().push_back(Paragraph::line_break());
            append(lines.front(), lines[i]);
        }
        lines.resize(1);
        lines.resize(paragraphs.size());
    }
    for (std::size_t i = 0; i < lines.size(); ++i)
        paragraphs[i].put(std::move(lines[i]), label);
}

Passage passage_of(const std::vector<Paragraph>& paragraphs, Markup markup, const Node& original) {
    Passage passage{.start = paragraphs.front().start, .end = paragraphs.back().end};
    std::vector<std::string> lines;
    for (const Paragraph& paragraph : paragraphs) {
        const std::string written = markup.write(paragraph.spans);
        for (const std::string_view line : split(written, '\n'))
            lines.emplace_back(trim(line));
        passage.has_letters |=
            catalog::has_letters(join(transformed(paragraph.spans, &Span::text), ""));
    }
    const std::string line_end = is_column(lines) ? "" : "\n";
    passage.message = join(lines, line_end);
    passage.parts.assign(paragraphs.size(), {line_end});
    passage.read = [markup](std::string_view translation) {
        return html_lines(markup.read(replace_all(translation, "\n", "<br/>")));
    };
    passage.put = [paragraphs, &original](std::vector<std::vector<Node>> nodes,
                                          std::optional<Node>& label) {
        put_lines(paragraphs, std::move(nodes), label ? *label : label.emplace(original));
    };
    return passage;
}

} // namespace

Lettering html_lettering(const fit::Text& text, std::string_view source) {
    ParagraphReader reader(source);
    reader.read(typeset::html::read_boxes(*text.node, text.style()), {}, false);
    const auto part_between = [](const Paragraph& upper, const Paragraph& lower) {
        return upper.is_blank() || upper.appearance != lower.appearance || upper.stands_alone ||
               lower.stands_alone || upper.breaks_after > 1 || lower.breaks_before > 0;
    };
    Lettering lettering{{{&text}}};
    const std::vector<Paragraph>& all = reader.paragraphs;
    for (auto first = all.begin(); first != all.end();) {
        auto end = std::adjacent_find(first, all.end(), part_between);
        end += end == all.end() ? 0 : 1;
        if (!first->is_blank())
            lettering.passages.push_back(passage_of({first, end}, reader.markup, *text.node));
        first = end;
    }
    return lettering;
}

} // namespace figrender::drawn
