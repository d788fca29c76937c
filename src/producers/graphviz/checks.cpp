#include "producers/graphviz/checks.hpp"

#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "text/direction.hpp"

#include <algorithm>

namespace figrender::graphviz {
namespace {

bool is_style_tag(const svg::Node& node) {
    return is_one_of(node.local_name(), {"font", "b", "i", "u", "o", "s", "sub", "sup"});
}

bool is_table_in_style(const svg::Node& node) {
    return is_style_tag(node) && std::ranges::any_of(node.children, [](const svg::Node& child) {
               return child.local_name() == "table";
           });
}

class HtmlLabelCheck {
public:
    HtmlLabelCheck(const SourceLines& lines, const Token& label)
        : lines_(lines), written_(label.parts.front()) {}

    void run(const svg::Node& body) {
        svg::for_each_element(body, [&](const svg::Node& element) { check_spaces(element); });
        read_lines(body);
    }

private:
    [[noreturn]] void reject(std::size_t offset, std::string message, std::string hint) const {
        throw InputError(lines_.at_part({.message = std::move(message), .hint = std::move(hint)},
                                        written_.substr(offset)));
    }

    /// dot drops line ends and tabs, but a space is text, and no text may stand beside these.
    void check_spaces(const svg::Node& parent) const {
        const auto lone = std::ranges::find_if(parent.children, [](const svg::Node& child) {
            return child.local_name() == "img" || is_table_in_style(child);
        });
        if (lone == parent.children.end())
            return;
        for (const svg::Node& child : parent.children) {
            if (child.is_element() || !trim(child.text).empty() || !contains(child.text, " "))
                continue;
            const std::string name(lone->local_name());
            const bool is_before = child.extent.start < lone->extent.start;
            const std::string tag = (is_before || name == "img" ? "<" : "</") + name + '>';
            reject(is_before ? lone->extent.start : lone->extent.end,
                   "dot allows no text beside " +
                       (name == "img" ? "an <img>" : "a <" + name + "> that holds a table"),
                   "remove the space " + ((is_before ? "before " : "after ") + tag) +
                       "; indentation with spaces counts too");
        }
    }

    void read_lines(const svg::Node& node) {
        if (!node.is_element()) {
            if (first_direction(node.text))
                line_.push_back(&node);
            return;
        }
        if (!is_style_tag(node))
            end_line();
        for (const svg::Node& child : node.children)
            read_lines(child);
        if (!is_style_tag(node))
            end_line();
    }

    /// dot places the pieces of a line from left to right, whatever their script.
    void end_line() {
        const auto is_right_to_left = [](const svg::Node* piece) {
            return first_direction(piece->text) == Direction::right_to_left;
        };
        if (line_.size() > 1 &&
            (is_right_to_left(line_.front()) || std::ranges::count_if(line_, is_right_to_left) > 1))
            reject(line_[1]->extent.start,
                   "the style changes within a line of right-to-left text, which figrender cannot "
                   "order",
                   "give the whole line one style, or put each part on its own line");
        line_.clear();
    }

    const SourceLines& lines_;
    std::string_view written_;
    std::vector<const svg::Node*> line_; ///< Its pieces that have letters.
};

std::optional<svg::Node> body_of(const SourceLines& lines, const Token& label) try {
    return parse_html_label(lines.graphs, label);
} catch (const InputError&) {
    return std::nullopt; // dot says what is wrong.
}

} // namespace

void check_graphs(const SourceLines& lines) {
    for (const Graph& graph : parse_dot(lines.graphs).graphs) {
        if (!graph.setting("stylesheet").empty())
            throw InputError(lines.at_text(
                {.message = "`stylesheet` refers to styles outside the picture",
                 .hint = "a browser loads none for an image; use the graph's own attributes"},
                "stylesheet"));
        for (const auto& [name, value, subject] : graph.attributes)
            if (value.kind == Token::Kind::html && is_label(name))
                if (const auto body = body_of(lines, value))
                    HtmlLabelCheck(lines, value).run(*body);
    }
}

} // namespace figrender::graphviz
