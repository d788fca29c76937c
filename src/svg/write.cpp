#include "svg/write.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender::svg {
namespace {

void append_escaped(std::string& out, std::string_view text) {
    // Most text needs nothing. 0xEF starts U+FFFE and U+FFFF, which XML cannot hold.
    const auto is_special = [](char c) {
        return static_cast<unsigned char>(c) < 0x20 || c == '&' || c == '<' || c == '>' ||
               c == '"' || c == '\xEF';
    };
    if (std::ranges::none_of(text, is_special)) {
        out += text;
        return;
    }
    out +=
        replace_all(replace_all(escape_markup(xml_characters(text)), "\n", "&#10;"), "\t", "&#9;");
}

void append_attribute(std::string& out, std::string_view name, std::string_view value) {
    out.append(" ").append(name).append("=\"");
    append_escaped(out, value);
    out += '"';
}

void append_attributes(std::string& out, const Node& element) {
    if (element.has("id"))
        append_attribute(out, "id", element.get("id"));
    for (const auto& [name, value] : element.attributes)
        if (name != "id" && name != "href")
            append_attribute(out, name, value);
    // Last, because it may be long, and because a glyph's line then compresses better.
    if (element.has("href"))
        append_attribute(out, "href", element.get("href"));
}

void append_node(std::string& out, const Node& node, bool on_its_own_line) {
    if (!node.is_element()) {
        append_escaped(out, node.text);
        return;
    }
    out.append("<").append(node.name);
    append_attributes(out, node);
    if (node.children.empty()) {
        out += "/>";
    } else {
        // A line end among character data would be part of the text.
        const bool spread = on_its_own_line && node.name != "text" &&
                            std::ranges::all_of(node.children, &Node::is_element);
        out += spread ? ">\n" : ">";
        for (const Node& child : node.children)
            append_node(out, child, spread);
        out.append("</").append(node.name).append(">");
    }
    if (on_its_own_line)
        out += '\n';
}

} // namespace

std::string write(const Node& element) {
    std::string out;
    append_node(out, element, true);
    return out;
}

std::string write_document(const Node& root, std::string_view comment) {
    std::string out = R"(<svg xmlns="http://www.w3.org/2000/svg")";
    append_attributes(out, root);
    out += ">\n";
    if (!comment.empty()) {
        out += "<!-- ";
        append_escaped(out, replace_all(comment, "--", "%2D%2D"));
        out += " -->\n";
    }
    for (const Node& child : root.children)
        append_node(out, child, true);
    return out += "</svg>\n";
}

} // namespace figrender::svg
