#include "review/labels.hpp"

#include "base/strings.hpp"
#include "svg/parse.hpp"

#include <set>

namespace figrender::review {
namespace {

std::string tidied(std::string_view text) {
    const std::string spaced = replace_all(text, "\u00A0", " ");
    const auto pieces = words(spaced);
    return join({pieces.begin(), pieces.end()}, " ");
}

/// Adds the characters in `node` to the last line. A `<tspan>` with its own x starts another.
void read_lines(const svg::Node& node, Labels& lines) {
    if (node.name == "tspan" && node.has("x"))
        lines.emplace_back();
    lines.back() += node.text;
    for (const svg::Node& child : node.children)
        if (!is_one_of(child.name, {"title", "desc"}))
            read_lines(child, lines);
}

/// PlantUML writes a line as one `<text>` for each word or style. Nothing unless `text` goes on
/// where `previous` ends; otherwise what lies between them.
std::optional<std::string> joint(const svg::Node& previous, const svg::Node& text) {
    const auto start = parse_number(previous.get("x"));
    const auto length = parse_number(previous.get("textLength"));
    const auto next = parse_number(text.get("x"));
    if (!start || !length || !next || previous.get("y") != text.get("y"))
        return std::nullopt;
    const double gap =
        (*next - *start - *length) / parse_number(text.get("font-size")).value_or(14);
    if (gap < -0.1 || gap > 0.5)
        return std::nullopt;
    return gap > 0.1 ? " " : "";
}

} // namespace

Labels labels_of(std::string_view svg) {
    const svg::Node root = svg::parse(svg);
    Labels lines;
    const svg::Node* previous = nullptr;
    svg::for_each_element(root, [&](const svg::Node& element) {
        if (element.name != "text")
            return;
        if (const auto between = previous ? joint(*previous, element) : std::nullopt)
            lines.back() += *between;
        else
            lines.emplace_back();
        read_lines(element, lines);
        previous = &element;
    });
    for (std::string& line : lines)
        line = tidied(line);
    std::erase(lines, "");
    return lines;
}

Labels labels_missing_from(const Labels& others, const Labels& labels) {
    std::multiset<std::string_view> unmatched(others.begin(), others.end());
    Labels missing;
    for (const std::string& label : labels)
        if (unmatched.extract(label).empty())
            missing.push_back(label);
    return missing;
}

} // namespace figrender::review
