#include "pipeline/accessibility.hpp"

#include "base/strings.hpp"
#include "shapes/paintwork.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace figrender {
namespace {

using svg::Node;

bool is_never_shown(const Node& element) {
    return element.get("display") == "none" ||
           is_one_of(element.name, {"defs", "symbol", "marker", "mask", "pattern", "clipPath"});
}

/// Of the first of `rest`, which come after `circle`.
bool is_letter_of_icon(const Node& circle, std::span<const Node> rest) {
    if (circle.name != "ellipse" || rest.front().name != "text" ||
        text_of(rest.front()).size() != 1)
        return false;
    const auto name = std::ranges::find(rest.subspan(1), "text", &Node::name);
    const auto outline = shapes::contours_of(circle, {});
    if (name == rest.end() || outline.empty())
        return false;
    const auto [start, size, length] = shapes::line_of(*name);
    return shapes::is_icon_of_class(shapes::bounds_of(outline),
                                    {start.x, start.y - size, length, size});
}

/// Joins the texts of a picture, which may be one for each word or letter, into lines.
class Lines {
public:
    void add_texts_of(const Node& element) {
        if (is_never_shown(element))
            return;
        if (element.name == "text")
            return add(element);
        if (element.get("role") == "math") {
            lines_.emplace_back(element.get("aria-label"));
            return;
        }
        const std::vector<Node>& children = element.children;
        for (auto child = children.begin(); child != children.end(); ++child)
            if (child == children.begin() ||
                !is_letter_of_icon(*std::prev(child), {child, children.end()}))
                add_texts_of(*child);
    }

    /// Each line once, up to the one that passes `enough` bytes.
    std::string text(std::size_t enough = std::string::npos) const {
        std::set<std::string_view> seen;
        std::string text;
        for (const std::string& line : lines_) {
            if (text.size() > enough)
                return text + " …";
            if (seen.insert(trim(line)).second)
                for (const std::string_view word : words(line))
                    text.append(text.empty() ? "" : " ").append(word);
        }
        return text;
    }

private:
    void add(const Node& text) {
        constexpr double kerning = 0.1; // In ems.
        const auto [start, size, length] = shapes::line_of(text);
        const double gap = distance(start, end_) / size;
        if (lines_.empty() || gap > 1)
            lines_.emplace_back();
        lines_.back() +=
            (gap < kerning ? "" : " ") + replace_all(svg::text_of(text), "\u00A0", " ");
        end_ = {start.x + length, start.y};
    }

    std::vector<std::string> lines_;
    svg::Point end_;
};

/// Of the elements with that class that come one after another. Later ones head other things.
std::string words_of_class(const Node& parent, std::string_view name) {
    const auto is_wanted = [&](const Node& node) { return has_class(node, name); };
    Lines heading;
    for (auto node = std::ranges::find_if(parent.children, is_wanted);
         node != parent.children.end() && is_wanted(*node); ++node)
        heading.add_texts_of(*node);
    std::string found = heading.text();
    for (auto child = parent.children.begin();
         found.empty() && !is_never_shown(parent) && child != parent.children.end(); ++child)
        found = words_of_class(*child, name);
    return found;
}

std::string name_for(const Node& root, const std::string& figure) {
    constexpr std::size_t enough_bytes = 80;
    bool has_classes = false;
    svg::for_each_element(root, [&](const Node& element) { has_classes |= element.has("class"); });
    // PlantUML's classes, which graphs get too, and Mermaid's.
    for (const char* heading :
         {"title", "caption", "titleText", "flowchartTitleText", "pieTitleText"})
        if (std::string title = has_classes ? words_of_class(root, heading) : ""; !title.empty())
            return title;
    Lines all;
    all.add_texts_of(root);
    const std::string first_words = all.text(enough_bytes);
    return first_words.empty() ? figure : first_words;
}

bool has_name(const Node& root) {
    const auto is_title = [](const Node& node) {
        return node.name == "title" && !trim(text_of(node)).empty();
    };
    return !trim(root.get("aria-label")).empty() || root.has("aria-labelledby") ||
           std::ranges::any_of(root.children, is_title);
}

} // namespace

void make_accessible(Node& root, const std::string& figure) {
    // Its author has said that it is only an ornament.
    if (is_one_of(root.get("role"), {"presentation", "none"}))
        return;
    // A screen reader takes an image as one thing, and would not offer the links in it.
    bool has_links = false;
    svg::for_each_element(root, [&](const Node& element) {
        has_links |= element.name == "a" && element.has("href");
    });
    root.attributes["role"] = has_links ? "group" : "img";
    // Not a <title>, which would pop up wherever the mouse rests.
    if (!has_name(root))
        root.attributes["aria-label"] = name_for(root, figure);
}

} // namespace figrender
