#include "pipeline/accessibility.hpp"

#include "base/strings.hpp"
#include "shapes/paintwork.hpp"

#include <algorithm>

namespace figrender {
namespace {

using svg::Node;

bool is_never_shown(const Node& element) {
    return element.get("display") == "none" ||
           is_one_of(element.name, {"defs", "symbol", "marker", "mask", "pattern", "clipPath"});
}

/// Joins the texts of a picture, which may be one for each word or letter.
class Sentence {
public:
    explicit Sentence(std::size_t enough) : enough_(enough) {}

    /// Leaves out the letter in the circle of a class, and the repeat of a participant at the foot.
    void add_texts_of(const Node& element) {
        if (is_never_shown(element))
            return;
        if (element.name == "text")
            return add(element);
        for (const Node* previous = nullptr; const Node& child : element.children) {
            const bool is_icon = previous && previous->name == "ellipse" && child.name == "text" &&
                                 text_of(child).size() == 1 && has_class(element, "entity");
            if (!is_icon && !has_class(child, "participant-tail"))
                add_texts_of(child);
            previous = &child;
        }
    }

    std::string text() const {
        const auto pieces = words(text_);
        return join({pieces.begin(), pieces.end()}, " ") + (is_cut_short_ ? " …" : "");
    }

private:
    void add(const Node& text) {
        constexpr double kerning = 0.1; // In ems.
        const auto [start, size, length] = shapes::line_of(text);
        const bool goes_on = distance(start, end_) < kerning * size;
        is_cut_short_ |= text_.size() > enough_ && !goes_on;
        if (!is_cut_short_)
            text_ += (goes_on ? "" : " ") + replace_all(svg::text_of(text), "\u00A0", " ");
        end_ = {start.x + length, start.y};
    }

    std::size_t enough_;
    std::string text_;
    svg::Point end_;
    bool is_cut_short_ = false;
};

/// Of the elements with that class that come one after another. Later ones head other things.
std::string words_of_class(const Node& parent, std::string_view name) {
    const auto is_wanted = [&](const Node& node) { return has_class(node, name); };
    Sentence sentence(std::string::npos);
    for (auto node = std::ranges::find_if(parent.children, is_wanted);
         node != parent.children.end() && is_wanted(*node); ++node)
        sentence.add_texts_of(*node);
    std::string found = sentence.text();
    for (auto child = parent.children.begin();
         found.empty() && !is_never_shown(parent) && child != parent.children.end(); ++child)
        found = words_of_class(*child, name);
    return found;
}

std::string name_for(const Node& root, const std::string& figure) {
    constexpr std::size_t enough_bytes = 80;
    // PlantUML's classes, which graphs get too, and Mermaid's.
    for (const char* heading :
         {"title", "caption", "titleText", "flowchartTitleText", "pieTitleText"})
        if (std::string title = words_of_class(root, heading); !title.empty())
            return title;
    Sentence first_words(enough_bytes);
    first_words.add_texts_of(root);
    return first_words.text().empty() ? figure : first_words.text();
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
