#include "producers/markup_labels.hpp"

#include "base/containers.hpp"
#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/prose.hpp"

#include <span>
#include <utility>

namespace figrender {
namespace {

using svg::Node;

/// Leaves the entities that XML knows as they are, but not those of control characters.
std::string escape_text(std::string_view text) {
    static const Pattern entity(
        R"(^&(?!#0*+(?:[0-8]|1[1-9]|2\d|3[01])?;|#x0*+1?[0-9A-Fa-f]?;)(?:#\d+|#x\p{XDigit}+|amp|lt|gt|quot|apos|nbsp);)");
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i)
        escaped +=
            text[i] == '&' && entity.find(text.substr(i)) ? "&" : escape_markup(text.substr(i, 1));
    return replace_all(escaped, "&nbsp;", "&#160;");
}

/// The lines of a label, and what a translation of it is written with.
struct Lines {
    std::vector<std::string> texts;
    std::vector<Tags> tags;

    std::string write_html(std::string_view translation) const {
        std::vector<Tags> allowed = tags;
        append(allowed, plain_html_tags());
        return escape_all_but(replace_all(translation, "\n", "<br/>"), allowed);
    }
};

bool is_inline(const Node& element) {
    return is_one_of(element.local_name(), {"a", "b", "br", "code", "em", "font", "i", "o", "s",
                                            "span", "strong", "sub", "sup", "tspan", "u"});
}

bool is_cdata(const Node& node) {
    return !node.is_element() && node.extent.start != node.extent.content_start;
}

/// Whether all of it lies within one line of a label. A `<tspan>` with a place of its own is a
/// line.
bool stays_in_line(const Node& node) {
    if (!node.is_element())
        return !is_cdata(node);
    if (!is_inline(node) || (node.local_name() == "tspan" && (node.has("x") || node.has("y"))))
        return false;
    std::size_t end = node.extent.content_start;
    for (const Node& child : node.children)
        if (std::exchange(end, child.extent.end) != child.extent.start || !stays_in_line(child))
            return false;
    return end == node.extent.content_end;
}

class MarkupLabels {
public:
    MarkupLabels(std::string_view source, const std::string& context, bool is_html)
        : source_(source), context_(context), is_html_(is_html) {}

    catalog::Labels read(const Node& holder) {
        read_content(holder);
        end_label();
        return std::move(labels_);
    }

private:
    std::string_view between(std::size_t start, std::size_t end) const {
        return source_.substr(start, end - start);
    }

    /// What the tree leaves out, such as a comment or an editor's own element, ends a label.
    void read_content(const Node& parent) {
        std::span<const Node> line;
        std::size_t end = parent.extent.content_start;
        for (const Node& child : parent.children) {
            if (std::exchange(end, child.extent.end) != child.extent.start) {
                add_line(std::exchange(line, {}));
                end_label();
            }
            if (stays_in_line(child)) {
                line = {&child - line.size(), line.size() + 1};
            } else {
                add_line(std::exchange(line, {}));
                read_apart(child);
            }
        }
        add_line(line);
        if (end != parent.extent.content_end)
            end_label();
    }

    void read_apart(const Node& node) {
        if (is_inline(node))
            return read_content(node);
        end_label();
        if (is_cdata(node))
            add_line({&node, 1});
        else if (!is_one_of(node.local_name(), {"style", "script"}) && !is_label_holder(node))
            read_content(node);
        end_label();
    }

    /// The tags around a whole line are not part of it.
    void add_line(std::span<const Node> line) {
        const auto is_padding = [&](const Node& node) {
            return node.is_element() ? node.extent.content_start == node.extent.end
                                     : is_blank(node);
        };
        while (!line.empty() && is_padding(line.front()))
            line = line.subspan(1);
        while (!line.empty() && is_padding(line.back()))
            line = line.first(line.size() - 1);
        if (line.size() == 1 && line.front().is_element())
            return add_line(line.front().children);
        if (std::ranges::all_of(line, [&](const Node& node) { return is_blank(node); }))
            return;

        const std::string_view written =
            trim(between(line.front().extent.start, line.back().extent.end));
        if (lines_.texts.empty())
            start_ = start_in(source_, written);
        end_ = end_in(source_, written);
        lines_.texts.push_back(on_one_line(is_cdata(line.front()) ? escape_markup(line.front().text)
                                                                  : std::string(written)));
        for (const Node& node : line)
            note_tags_and_words(node);
        if (is_html_)
            end_label();
    }

    bool is_blank(const Node& node) const {
        if (!node.is_element())
            return trim(between(node.extent.content_start, node.extent.content_end)).empty();
        return std::ranges::all_of(node.children,
                                   [&](const Node& child) { return is_blank(child); });
    }

    void note_tags_and_words(const Node& node) {
        // A character that is given by its number counts as a letter, and a named one does not.
        static const Pattern named_entity("&[a-z]+;");
        const auto [start, content_start, content_end, end] = node.extent;
        if (node.is_element()) {
            lines_.tags.push_back({on_one_line(between(start, content_start)),
                                   on_one_line(between(content_end, end))});
        } else if (!has_words_) {
            const std::string_view text = between(content_start, content_end);
            has_words_ = contains(text, "&#") || catalog::has_letters(named_entity.blank_in(text));
        }
        for (const Node& child : node.children)
            note_tags_and_words(child);
    }

    void end_label() {
        if (lines_.texts.empty())
            return;
        using Asked = catalog::Label::Asked;
        labels_.push_back(
            {.offset = start_,
             .size = end_ - start_,
             .text = join(lines_.texts, "\n"),
             .context = context_,
             .asked = std::exchange(has_words_, false) ? Asked::always : Asked::never,
             .write = std::bind_front(&Lines::write_html, std::exchange(lines_, {}))});
    }

    std::string_view source_;
    const std::string& context_;
    bool is_html_;
    catalog::Labels labels_;

    // The label that is being read.
    Lines lines_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    bool has_words_ = false;
};

} // namespace

std::vector<Tags> plain_html_tags() {
    std::vector<Tags> tags{{"<br/>"}};
    for (const std::string name : {"b", "i", "u", "sub", "sup"})
        tags.push_back({'<' + name + '>', "</" + name + '>'});
    return tags;
}

std::string escape_all_but(std::string_view line, const std::vector<Tags>& allowed) {
    const auto reject = [](const std::string& tag) {
        throw InputError({}, tag + " has no partner in this translation",
                         "close each tag that it opens, and write &lt; for a < that is text");
    };
    const auto comes_next = [&](const std::string& tag) {
        return !tag.empty() && line.starts_with(tag);
    };
    std::string escaped;
    std::vector<Tags> open;
    while (!line.empty()) {
        const auto starting = std::ranges::find_if(allowed, comes_next, &Tags::start);
        const auto ending = std::ranges::find_if(allowed, comes_next, &Tags::end);
        std::string_view piece = line.substr(0, line.find('<', 1));
        if (starting != allowed.end()) {
            escaped += piece = starting->start;
            if (!starting->end.empty())
                open.push_back(*starting);
        } else if (ending != allowed.end()) {
            escaped += piece = ending->end;
            if (open.empty() || open.back().end != ending->end)
                reject(open.empty() ? ending->end : open.back().start);
            open.pop_back();
        } else {
            escaped += escape_text(piece);
        }
        line.remove_prefix(piece.size());
    }
    if (!open.empty())
        reject(open.front().start);
    return escaped;
}

std::string on_one_line(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : words(text, "\n"))
        lines.emplace_back(trim(line));
    return join(lines, " ");
}

bool is_label_holder(const Node& element) {
    return is_one_of(element.name, {"text", "foreignObject", "title", "desc"});
}

catalog::Labels markup_labels(std::string_view source, const Node& holder,
                              const std::string& context) {
    return MarkupLabels(source, context, holder.is_html() || holder.name == "foreignObject")
        .read(holder);
}

std::string without_markup(std::string_view message) {
    static const Pattern markup(
        R"((?i)(<br\b[^<>]*>)|(&#?\w+;)|)"
        R"(</?[a-z][-:a-z0-9]*+(?:\s+[-:a-z0-9]++\s*=\s*(?:"[^"]*+"|'[^']*+'))*+\s*/?>)");
    return markup.replace_in(message, [](const Match& match) {
        return std::string(!match[1].empty() ? "\n" : !match[2].empty() ? not_prose : "");
    });
}

} // namespace figrender
